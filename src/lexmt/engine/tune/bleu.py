"""BLEU's sufficient statistics, for many translations of each sentence."""

from collections.abc import Sequence

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.hashing import clear, find, intern, mix
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.threads import over_ranges

ORDER = 4
STATISTICS = 2 * ORDER + 1  # matches and totals for each order, then the reference's length

Ragged = tuple[Array, Array]  # int64 starts, and int32 words


class References:
    """The references of a set of sentences, as word ids."""

    def __init__(self, versions: Sequence[Ragged]) -> None:
        self.lengths = np.stack([np.diff(starts) for starts, _ in versions], axis=1)
        found = []
        for starts, words in versions:
            keys = np.empty(len(words) * ORDER, np.int64)
            found.append(np.unique(keys[: _all_keys(starts, words, keys)], return_counts=True))
        keys, counts = map(np.concatenate, zip(*found, strict=True))
        self.table = np.empty((1 << (2 * len(keys)).bit_length(), 2), np.int64)
        self.limits = np.zeros(len(keys) + 1, np.int32)  # the most that any one reference has
        _index(keys, counts, self.table, self.limits)

    def statistics(self, sentences: Array, hypotheses: Ragged, threads: int = 1) -> Array:
        """float32 [hypotheses, STATISTICS]. `sentences` says whose translation each one is."""
        starts, words = hypotheses
        lengths = np.diff(starts)
        values = np.zeros((len(lengths), STATISTICS), np.float32)
        values[:, ORDER:-1] = np.maximum(lengths[:, None] - np.arange(ORDER), 0)
        options = np.sort(self.lengths, axis=1)[sentences]
        nearest = np.abs(options - lengths[:, None]).argmin(axis=1)
        values[:, -1] = options[np.arange(len(options)), nearest]

        def match(a: int, b: int) -> None:
            used = np.full((len(self.limits), 2), -1, np.int32)
            _match(
                self.table, self.limits, used, sentences[a:b], starts[a : b + 1], words, values[a:b]
            )

        over_ranges(match, len(lengths), threads)
        return values


@kernel
def _all_keys(starts: Array, words: Array, keys: Array) -> int:
    count = 0
    for sentence in range(len(starts) - 1):
        for first in range(starts[sentence], starts[sentence + 1]):
            key = mix(0, sentence)
            for at in range(first, min(first + ORDER, starts[sentence + 1])):
                key = keys[count] = mix(key, words[at])
                count += 1
    return count


@kernel
def _index(keys: Array, counts: Array, table: Array, limits: Array) -> None:
    clear(table, len(table))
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
    values: Array,
) -> None:
    """used: int32 [n-grams, 2], the last row that had each n-gram, and how often."""
    for row in range(len(sentences)):
        for first in range(starts[row], starts[row + 1]):
            key = mix(0, sentences[row])
            for at in range(first, min(first + ORDER, starts[row + 1])):
                key = mix(key, words[at])
                gram = find(table, len(table), key)
                if gram < 0:
                    break
                used[gram, 1] = used[gram, 1] + 1 if used[gram, 0] == row else 1
                used[gram, 0] = row
                values[row, at - first] += used[gram, 1] <= limits[gram]


@inline
def pooled_bleu(one: Array, other: Array) -> float:
    """BLEU, from 0 to 1, of the sum of two rows of statistics."""
    precision = 1.0
    for order in range(ORDER):
        total = one[ORDER + order] + other[ORDER + order]
        precision *= max(one[order] + other[order], 0.1) / max(total, 1.0)
    ratio = (one[-1] + other[-1]) / max(one[ORDER] + other[ORDER], 1e-9)
    return np.sqrt(np.sqrt(precision)) * (np.exp(1 - ratio) if ratio > 1 else 1.0)


@kernel
def _bleu(one: Array, other: Array) -> float:
    return pooled_bleu(one, other)


def corpus_bleu(statistics: Array) -> float:
    """From 0 to 100."""
    return 100 * _bleu(statistics.sum(axis=0, dtype=np.float64), np.zeros(STATISTICS))
