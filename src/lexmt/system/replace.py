"""Replacing copied unknown words after decoding, as the strategy `api` does."""

from collections.abc import Callable, Collection, Sequence

from lexmt.system.draft import COPY, LEXICON, Draft, Piece
from lexmt.text.tokenise import Tokeniser, fold

LookUp = Callable[[Collection[str]], dict[str, str]]


def replace_unknown(drafts: Sequence[Draft], look_up: LookUp, target: Tokeniser) -> list[Draft]:
    """`look_up` gives the 1-best translation of those of the engine's words that it knows."""
    found = look_up({fold(draft.tokens[at]) for draft in drafts for at, _ in draft.unknown})
    translations = dict(zip(found, target(found.values()).words(), strict=True))

    def replaced(draft: Draft, piece: Piece) -> Piece:
        unknown = piece.origin == COPY and [piece.start, piece.start + 1] in draft.unknown
        if unknown and (words := translations.get(fold(draft.tokens[piece.start]))):
            return piece._replace(words=words, origin=LEXICON)
        return piece

    return [draft._replace(pieces=[replaced(draft, p) for p in draft.pieces]) for draft in drafts]
