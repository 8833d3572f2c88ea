"""Which translations of a phrase keep what must be kept: symbols, numbers, brackets and quotes.

A misaligned corpus pairs 9:00 with 21:00, and a word with half of a pair of brackets. Each word
gets a tally of what it holds, and the two sides of a phrase pair must have the same totals.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.text.brackets import APOSTROPHES, QUOTATION_MARKS, depth_of
from lexmt.text.numbers import numbers_in
from lexmt.text.symbols import LITERAL, PLACEHOLDER, TAG

# The columns of a tally. `_NUMBERS` sums a hash of each number, and `_DEPTH` counts open brackets.
_TAGS, _PLACEHOLDERS, _LITERALS, _NUMBERS, _DEPTH, _QUOTES, _APOSTROPHES = range(7)
_COLUMNS = 7


@lru_cache(1 << 17)
def _tally(word: str) -> tuple[int, ...]:
    numbers = sum(1 + zlib.crc32(number.encode()) for number in numbers_in(word))
    symbols = (word == TAG, word == PLACEHOLDER, word == LITERAL)
    return *symbols, numbers, depth_of(word), word in QUOTATION_MARKS, word in APOSTROPHES


def tallies(vocabulary: Sequence[str], words: Array, starts: Array, stops: Array) -> Array:
    """int64 [phrases, columns]: the totals of `words[start:stop]`, which are ids in `vocabulary`."""
    # Few words hold anything, so only they are summed.
    table, holds = np.zeros((len(vocabulary), _COLUMNS), np.int64), np.zeros(len(vocabulary), bool)
    for number, word in enumerate(vocabulary):
        if not word.isalpha():
            table[number], holds[number] = _tally(word), True
    holding = np.flatnonzero(holds[words])
    totals = np.zeros((len(holding) + 1, _COLUMNS), np.int64)
    np.cumsum(table[words[holding]], axis=0, out=totals[1:])
    return totals[np.searchsorted(holding, stops)] - totals[np.searchsorted(holding, starts)]


def translatable(sources: Array) -> Array:
    """bool [phrases], from their tallies. Tags stand alone, and a phrase has one symbol at most.

    With two, nothing would tell which is which in the translation.
    """
    return (sources[:, _TAGS] == 0) & (sources[:, _PLACEHOLDERS] + sources[:, _LITERALS] <= 1)


def faithful(sources: Array, targets: Array, groups: Array) -> Array:
    """bool [pairs], from the tallies of the source phrases [groups] and their translations [pairs].

    `groups` are the starts of each source phrase's translations.
    """
    rows = ragged.row_of(groups)
    change = targets - sources[rows]
    change[:, _QUOTES] %= 2  # a translation may add a pair of quotation marks, or do without one
    unsure = (targets[:, _APOSTROPHES] > 0) | (sources[rows, _APOSTROPHES] > 0)
    # It may also open or close direct speech, whose other mark is added after decoding.
    unsure |= sources[rows, _QUOTES] == 0
    change[unsure, _QUOTES], change[:, _APOSTROPHES] = 0, 0
    # A word may become a number, as January does in Chinese, if most of its translations agree.
    added = np.flatnonzero((sources[rows, _NUMBERS] == 0) & (change[:, _NUMBERS] != 0))
    if len(added):
        keys = np.column_stack([rows[added], change[added, _NUMBERS]])
        _, kinds, counts = np.unique(keys, axis=0, return_inverse=True, return_counts=True)
        agreeing = counts[kinds.ravel()]
        change[added[(agreeing > 1) & (2 * agreeing > np.diff(groups)[rows[added]])], _NUMBERS] = 0
    return ~change.any(axis=1)
