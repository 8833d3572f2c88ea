"""What tuning aims at: BLEU, or chrF++ with the output's length held.

chrF++ rewards recall, so by itself it would make the output half as long again as the references.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.ngrams import Ragged
from lexmt.arrays.sentences import Sentences
from lexmt.engines.builtin.tune import bleu, chrf

LONGEST = 1.03  # times the references' length in characters or words, past which chrF++ is lowered
_WORDS = 3 * chrf.CHARACTER_ORDER  # the column of the number of words

Speller = Callable[[Sequence[str]], Ragged]  # from words to the units of each


def speller(split: Callable[[str], Sequence[str]]) -> Speller:
    """For the units, such as words or Chinese characters, into which `split` divides a word."""
    ids: dict[str, int] = {}

    @cache
    def units(word: str) -> list[int]:
        return [ids.setdefault(part.lower(), len(ids)) for part in split(word)]

    def spell(words: Sequence[str]) -> Ragged:
        rows = [units(word) for word in words]
        starts = ragged.starts_of(np.array([len(row) for row in rows], np.int64))
        return starts, np.array([unit for row in rows for unit in row], np.int32)

    return spell


def letters(words: Sequence[str]) -> Ragged:
    return chrf.characters(word.lower() for word in words)


def spelt(units: Ragged, text: Ragged) -> Ragged:
    """Rows of words as rows of their units."""
    starts, indices = ragged.take(units[0], text[1])
    return starts[text[0]], units[1][indices]


class Objective:
    """Of translations whose words are ids in `vocabulary`. `spell` gives the words that BLEU counts."""

    def __init__(
        self,
        metric: str,
        references: Sequence[Sentences],
        vocabulary: Sequence[str],
        spell: Speller,
    ) -> None:
        self._by_letters = metric != "bleu"
        spellers = [letters, spell] if self._by_letters else [spell]
        self._units = [one(vocabulary) for one in spellers]
        versions = [
            # A boundary has no units.
            [spelt(one(["", *text.vocabulary[1:]]), (text.starts, text.tokens)) for one in spellers]
            for text in references
        ]
        if self._by_letters:
            self._chrf = chrf.References([(letters, words) for letters, words in versions])
        else:
            self._bleu = bleu.References([words for (words,) in versions])

    def statistics(self, sentences: Array, hypotheses: Ragged, threads: int) -> Array:
        """float32 [hypotheses, counts]. `sentences` says whose translation each one is."""
        first, *rest = (spelt(units, hypotheses) for units in self._units)
        if self._by_letters:
            return self._chrf.statistics(sentences, (first, rest[0]), threads).astype(np.float32)
        return self._bleu.statistics(sentences, first, threads)


@inline
def _pooled_ratio(one: Array, other: Array, column: int) -> float:
    return (one[column] + other[column]) / max(one[column + 1] + other[column + 1], 1.0)


@inline
def pooled_score(one: Array, other: Array) -> float:
    """From 0 to 1, of the sum of two rows of statistics, whose size shows the metric."""
    if len(one) == bleu.STATISTICS:
        return bleu.pooled_bleu(one, other)
    excess = max(_pooled_ratio(one, other, 0), _pooled_ratio(one, other, _WORDS)) / LONGEST
    return chrf.pooled_chrf(one, other) * (math.exp(1 - excess) if excess > 1 else 1.0)


@inline
def reference_words(statistics: Array) -> float:
    return statistics[-1] if len(statistics) == bleu.STATISTICS else statistics[_WORDS + 1]


@kernel
def _score(totals: Array, zeros: Array) -> float:
    return pooled_score(totals, zeros)


def corpus_score(statistics: Array) -> float:
    """From 0 to 100."""
    return 100 * _score(statistics.sum(axis=0, dtype=np.float64), np.zeros(statistics.shape[1]))
