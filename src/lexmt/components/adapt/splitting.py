"""Splitting an unknown word into parts that are known."""

import math
import re
from collections.abc import Callable

LONGEST = 12  # characters in a word of a script without spaces that is worth splitting
MOST_PARTS = 12  # between hyphens; the search slows with the longest span that has an option
_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=\w)|(?<=\w)-(?=[^\W\d])")

Frequency = Callable[[str], float]  # of a lower-cased word: 0 if unknown, else about its count


def candidate_parts(word: str, unspaced: bool) -> list[str]:
    """Every part that `split_word` may ask about."""
    if unspaced and len(word) <= LONGEST:
        return [word[a:b] for a in range(len(word)) for b in range(a + 1, len(word) + 1)]
    return [word, *_HYPHEN.split(word)]


def split_word(word: str, unspaced: bool, frequency: Frequency) -> list[str]:
    """The word alone, if it is known or has no known parts."""
    if frequency(word.lower()):
        return [word]
    by_characters = unspaced and len(word) <= LONGEST
    parts = _fewest_parts(word, frequency) if by_characters else _HYPHEN.split(word)
    if len(parts) > MOST_PARTS:
        return [word]
    return parts if any(part.isalpha() and frequency(part.lower()) for part in parts) else [word]


def _fewest_parts(word: str, frequency: Frequency) -> list[str]:
    """Among those, the most frequent. A character that is unknown is a part by itself."""
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    for stop in range(1, len(word) + 1):
        ways = []
        for start, (cost, parts) in enumerate(best):
            known = frequency(word[start:stop])
            if known or stop - start == 1:
                ways.append(
                    (cost + (20 - math.log(known) if known else 40), [*parts, word[start:stop]])
                )
        best.append(min(ways))
    return best[-1][1]
