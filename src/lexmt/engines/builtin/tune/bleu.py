"""BLEU's sufficient statistics, for many translations of each sentence."""

from collections.abc import Sequence

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline
from lexmt.arrays.ngrams import NGrams, Ragged, totals

ORDER = 4
STATISTICS = 2 * ORDER + 1  # matches and totals for each order, then the reference's length


class References:
    """The references of a set of sentences, as word ids."""

    def __init__(self, versions: Sequence[Ragged]) -> None:
        self._lengths = np.sort(np.stack([np.diff(starts) for starts, _ in versions], axis=1))
        self._ngrams = NGrams(versions, ORDER)

    def statistics(self, sentences: Array, hypotheses: Ragged, threads: int = 1) -> Array:
        """float32 [hypotheses, STATISTICS]. `sentences` says whose translation each one is."""
        counts, options = totals(hypotheses[0], ORDER), self._lengths[sentences]
        nearest = np.abs(options - counts[:, :1]).argmin(axis=1, keepdims=True)
        matches = self._ngrams.matches(sentences.astype(np.int32), hypotheses, threads)
        return np.hstack(
            [matches, counts, np.take_along_axis(options, nearest, 1)], dtype=np.float32
        )


@inline
def pooled_bleu(one: Array, other: Array) -> float:
    """BLEU, from 0 to 1, of the sum of two rows of statistics."""
    precision = 1.0
    for order in range(ORDER):
        total = one[ORDER + order] + other[ORDER + order]
        precision *= max(one[order] + other[order], 0.1) / max(total, 1.0)
    ratio = (one[-1] + other[-1]) / max(one[ORDER] + other[ORDER], 1e-9)
    return np.sqrt(np.sqrt(precision)) * (np.exp(1 - ratio) if ratio > 1 else 1.0)
