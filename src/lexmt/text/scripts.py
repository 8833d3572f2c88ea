"""Catching text that is in the wrong language, where the scripts show it."""

from collections.abc import Sequence

import regex

from lexmt import languages
from lexmt.languages import Pair

SAMPLE = 2000  # lines
_OWN_SCRIPT = ("zh", "th", "lo", "km", "my", "bo", "ar", "he")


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


def language_by_script(lines: Sequence[str]) -> str:
    """A language that is scored and shown as the text should be. English stands for most."""
    text = "".join(lines[:: len(lines) // SAMPLE + 1])
    least = len(regex.findall(r"\p{L}", text)) / 10
    patterns = {"ja": r"\p{Hiragana}", **{c: languages.letters(c) for c in _OWN_SCRIPT}}
    return next((c for c, p in patterns.items() if len(regex.findall(p, text)) > least), "en")
