"""A translation before it is cased and joined, with the source of each of its phrases."""

from typing import Any, NamedTuple

# Where a piece comes from.
PHRASE, COPY = "phrase", "copy"
LEXICON, NAME = "lexicon", "name"  # an entry, or a transliteration learnt from the entries
TERM = "term"  # a binding term, whose one word is the glossary's text


class Piece(NamedTuple):
    start: int  # of the source tokens that it translates
    stop: int
    words: list[str]  # the engine's words; one that has a capital keeps it
    origin: str


class Draft(NamedTuple):
    line: str
    tokens: list[str]  # of the line, in their own case
    pieces: list[Piece]  # in output order
    unknown: list[list[int]]  # start and stop of each word that has no entry in the phrase table

    @classmethod
    def from_json(cls, row: list[Any]) -> "Draft":
        return cls(row[0], row[1], [Piece(*piece) for piece in row[2]], row[3])

    def unknown_pieces(self) -> list[list[Piece]]:
        """For each unknown word, the pieces that translate it, in output order."""
        owner = {
            at: n for n, piece in enumerate(self.pieces) for at in range(piece.start, piece.stop)
        }
        return [
            [self.pieces[n] for n in sorted({owner[at] for at in range(*span)})]
            for span in self.unknown
        ]
