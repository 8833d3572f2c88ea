"""chrF's sufficient statistics (Popović 2015, 2017), for many translations of each sentence."""

from collections.abc import Iterable, Sequence

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.ngrams import NGrams, Ragged, totals
from lexmt.arrays.spelling import code_points

CHARACTER_ORDER, WORD_ORDER = 6, 2  # those of chrF++
STATISTICS = 3 * (CHARACTER_ORDER + WORD_ORDER)
_RECALL = 4  # beta squared: how much more it counts than precision

Text = tuple[Ragged, Ragged]  # each sentence as characters, and as word ids


def characters(texts: Iterable[str]) -> Ragged:
    """Their code points, without spaces."""
    return code_points("".join(text.split()) for text in texts)


class References:
    def __init__(self, versions: Sequence[Text], word_order: int = WORD_ORDER) -> None:
        orders = (CHARACTER_ORDER, word_order)
        self._versions = [
            [
                (NGrams([units], order), totals(units[0], order))
                for units, order in zip(text, orders, strict=True)
                if order
            ]
            for text in versions
        ]

    def statistics(self, sentences: Array, hypotheses: Text, threads: int = 1) -> Array:
        """[hypotheses, 3 * orders]: for each order, their n-grams, the reference's, and the matches.

        `sentences` says whose translation each one is. Each is held against the reference that suits it best.
        """
        options = []
        for version in self._versions:
            counts = []
            for (ngrams, lengths), units in zip(version, hypotheses, strict=False):
                wanted, matches = (
                    lengths[sentences],
                    ngrams.matches(sentences.astype(np.int32), units, threads),
                )
                counts.append(
                    np.stack(
                        [totals(units[0], ngrams.order) * (wanted > 0), wanted, matches], axis=2
                    )
                )
            options.append(np.hstack(counts).reshape(len(sentences), -1))
        stacked = np.array(options)
        return stacked[np.argmax(chrf_of(stacked), axis=0), np.arange(len(sentences))]


@inline
def pooled_chrf(one: Array, other: Array) -> float:
    """chrF, from 0 to 1, of the sum of two rows of statistics."""
    precision = recall = 0.0
    orders = 0
    for at in range(0, len(one), 3):
        given, wanted = one[at] + other[at], one[at + 1] + other[at + 1]
        if given > 0 and wanted > 0:
            matches = one[at + 2] + other[at + 2]
            precision, recall, orders = (
                precision + matches / given,
                recall + matches / wanted,
                orders + 1,
            )
    if recall == 0:
        return 0.0
    return (1 + _RECALL) * precision * recall / (_RECALL * precision + recall) / orders


@kernel
def _each_chrf(statistics: Array, zeros: Array, scores: Array) -> None:
    for row in range(len(scores)):
        scores[row] = 100 * pooled_chrf(zeros, statistics[row])


def chrf_of(statistics: Array) -> Array:
    """sacreBLEU's chrF, from 0 to 100, of each row of [..., 3 * orders] statistics."""
    rows = np.ascontiguousarray(statistics, np.float64).reshape(-1, statistics.shape[-1])
    scores = np.empty(len(rows))
    _each_chrf(rows, np.zeros(rows.shape[1]), scores)
    return scores.reshape(statistics.shape[:-1])
