"""Clipped n-gram matches between hypotheses and references, which BLEU and chrF both count."""

from collections.abc import Sequence

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.hashing import empty_table, find, intern, mix
from lexmt.arrays.jit import kernel
from lexmt.arrays.threads import over_ranges

Ragged = tuple[Array, Array]  # int64 starts, and int32 words


class NGrams:
    """Those of up to `order` words in one or more versions of some sentences."""

    def __init__(self, versions: Sequence[Ragged], order: int) -> None:
        self.order, found = order, []
        for starts, words in versions:
            keys = np.empty(len(words) * order, np.int64)
            keys = keys[: _all_keys(starts, words, order, keys)]
            found.append(np.unique(keys, return_counts=True))
        keys, counts = map(np.concatenate, zip(*found, strict=True))
        self.table = empty_table(len(keys))
        self.limits = np.zeros(len(keys) + 1, np.int32)  # the most that any one version has
        _index(keys, counts, self.table, self.limits)

    def matches(self, sentences: Array, hypotheses: Ragged, threads: int = 1) -> Array:
        """int32 [hypotheses, order]. `sentences` says whose translation each one is."""
        starts, words = hypotheses
        found = np.zeros((len(sentences), self.order), np.int32)

        def match(a: int, b: int) -> None:
            used = np.full((len(self.limits), 2), -1, np.int32)
            rows = sentences[a:b], starts[a : b + 1]
            _match(self.table, self.limits, used, *rows, words, found[a:b])

        over_ranges(match, len(sentences), threads)
        return found


def totals(starts: Array, order: int) -> Array:
    """[rows, order]: how many n-grams each row has."""
    return np.maximum(np.diff(starts)[:, None] - np.arange(order), 0)


@kernel
def _all_keys(starts: Array, words: Array, order: int, keys: Array) -> int:
    count = 0
    for sentence in range(len(starts) - 1):
        for first in range(starts[sentence], starts[sentence + 1]):
            key = mix(0, sentence)
            for at in range(first, min(first + order, starts[sentence + 1])):
                key = keys[count] = mix(key, words[at])
                count += 1
    return count


@kernel
def _index(keys: Array, counts: Array, table: Array, limits: Array) -> None:
    for n in range(len(keys)):
        gram = intern(table, len(table), keys[n], n)
        limits[gram] = max(limits[gram], counts[n])


@kernel
def _match(
    table: Array,
    limits: Array,
    used: Array,
    sentences: Array,
    starts: Array,
    words: Array,
    found: Array,
) -> None:
    """used: int32 [n-grams, 2], the last row that had each n-gram, and how often."""
    for row in range(len(sentences)):
        for first in range(starts[row], starts[row + 1]):
            key = mix(0, sentences[row])
            for at in range(first, min(first + found.shape[1], starts[row + 1])):
                key = mix(key, words[at])
                gram = find(table, len(table), key)
                if gram < 0:
                    break
                used[gram, 1] = used[gram, 1] + 1 if used[gram, 0] == row else 1
                used[gram, 0] = row
                found[row, at - first] += used[gram, 1] <= limits[gram]
