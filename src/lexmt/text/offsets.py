"""Finding tokens again in the line that they came from."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from lexmt.text.tokenise import written

Spans = Sequence[Sequence[int]]  # of start and stop


def token_spans(line: str, tokens: Sequence[str]) -> list[tuple[int, int]]:
    """Each token's characters in the line. Tokenising may have respelt it; if wholly, its span is empty."""
    pieces = ["".join(written(token).split()) for token in tokens]
    firsts, spelt = [0, *accumulate(map(len, pieces))], "".join(pieces)
    places = [at for at, character in enumerate(line) if not character.isspace()]
    origins = dict(enumerate(places))
    if len(spelt) != len(places):
        blocks = SequenceMatcher(None, spelt, "".join(line.split()), False).get_matching_blocks()
        origins = {a + n: places[b + n] for a, b, size in blocks for n in range(size)}
    found = ([origins[at] for at in range(*bounds) if at in origins] for bounds in pairwise(firsts))
    return [(inside[0], inside[-1] + 1) if inside else (0, 0) for inside in found]


def character_spans(line: str, tokens: Sequence[str], spans: Spans) -> list[list[int]]:
    """Spans of tokens as spans of the line's characters."""
    own = token_spans(line, tokens) if spans else []
    found = ([span for span in own[a:b] if span[0] < span[1]] for a, b in spans)
    return [[inside[0][0], inside[-1][1]] for inside in found if inside]
