"""The tokens of a dev or test set, found once for all that evaluate or describe it."""

from typing import NamedTuple

from lexmt.corpus.read import Parallel
from lexmt.text.arabic import rejoined
from lexmt.text.tokenise import Tokenisers, folded

Lines = list[list[str]]


class SetTokens(NamedTuple):
    cased: Lines  # of the source
    source: Lines  # the same, as the engine's words
    references: list[Lines]
    sizes: list[dict[str, int]]  # of the source, and of the first reference


def tokenise_set(lines: Parallel, tokenisers: Tokenisers) -> SetTokens:
    cased = tokenisers.source(lines.source)
    sides = [
        folded(cased),
        *(folded(tokenisers.target(map(rejoined, one))) for one in lines.references),
    ]
    source, *references = (list(side.words()) for side in sides)
    return SetTokens(list(cased.words()), source, references, [side.sizes for side in sides[:2]])
