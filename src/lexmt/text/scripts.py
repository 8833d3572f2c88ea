"""Catching text that is in the wrong language, where the scripts show it."""

from collections.abc import Sequence

import regex

from lexmt import languages
from lexmt.languages import Pair

SAMPLE = 2000  # lines


def looks_swapped(source: Sequence[str], target: Sequence[str], pair: Pair) -> bool:
    """Whether more lines fit the pair's scripts the other way round."""
    if not languages.differ_in_script(pair):
        return False
    patterns = [regex.compile(languages.letters(code)) for code in pair]
    step = len(source) // SAMPLE + 1

    def fitting(sides: tuple[Sequence[str], Sequence[str]]) -> int:
        both = zip(patterns, sides, strict=True)
        return sum(bool(pattern.search(line)) for pattern, side in both for line in side[::step])

    return fitting((target, source)) > fitting((source, target))
