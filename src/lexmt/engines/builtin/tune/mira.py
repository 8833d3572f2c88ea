"""Batch MIRA on n-best lists (Cherry and Foster 2012)."""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline, kernel
from lexmt.engines.builtin.tune.objective import corpus_score, pooled_score, reference_words

EPOCHS = 30
STEP_LIMIT = 0.01  # C in the paper
DECAY = 0.999  # of the pseudo-corpus that gives each sentence's score its context


class Pool(NamedTuple):
    """Translations of the dev set, grouped by sentence."""

    starts: Array  # int64 [sentences + 1]
    features: Array  # float32 [translations, features]
    statistics: Array  # float32 [translations, the metric's counts]


def optimise(pool: Pool, weights: Array, random: np.random.Generator) -> Array:
    """The averaged weights of the epoch whose choices from the pool have the best score."""
    current, total = weights.copy(), np.zeros_like(weights)
    background = np.ones(pool.statistics.shape[1])
    sentences = len(pool.starts) - 1
    chosen = np.empty(sentences, np.int64)
    best, best_score = weights, -1.0
    for epoch in range(1, EPOCHS + 1):
        _epoch(pool, random.permutation(sentences), current, total, background)
        if epoch % 3 == 0:
            average = total / (epoch * sentences)
            _choose(pool, average, chosen)
            if (score := corpus_score(pool.statistics[chosen])) > best_score:
                best, best_score = average, score
    return best


@inline
def _score(pool: Pool, weights: Array, row: int) -> float:
    score = 0.0
    for column in range(len(weights)):
        score += weights[column] * pool.features[row, column]
    return score


@kernel
def _choose(pool: Pool, weights: Array, chosen: Array) -> None:
    for sentence in range(len(chosen)):
        best = -np.inf
        for row in range(pool.starts[sentence], pool.starts[sentence + 1]):
            score = _score(pool, weights, row)
            if score > best:
                best, chosen[sentence] = score, row


@inline
def _gain(pool: Pool, background: Array, row: int) -> float:
    """The score in the context of the pseudo-corpus, scaled to about one sentence's worth of words."""
    statistics = pool.statistics[row]
    return pooled_score(background, statistics) * (
        reference_words(background) + reference_words(statistics)
    )


@inline
def _hope_and_fear(pool: Pool, weights: Array, background: Array, sentence: int) -> tuple[int, int]:
    hope = fear = pool.starts[sentence]
    most_hope = most_fear = -np.inf
    for row in range(pool.starts[sentence], pool.starts[sentence + 1]):
        score, gain = _score(pool, weights, row), _gain(pool, background, row)
        if score + gain > most_hope:
            most_hope, hope = score + gain, row
        if score - gain > most_fear:
            most_fear, fear = score - gain, row
    return hope, fear


@kernel
def _epoch(pool: Pool, order: Array, weights: Array, total: Array, background: Array) -> None:
    for sentence in order:
        hope, fear = _hope_and_fear(pool, weights, background, sentence)
        loss = _gain(pool, background, hope) - _gain(pool, background, fear)
        loss -= _score(pool, weights, hope) - _score(pool, weights, fear)
        distance = 0.0
        for column in range(len(weights)):
            distance += (pool.features[hope, column] - pool.features[fear, column]) ** 2
        step = min(STEP_LIMIT, loss / distance) if loss > 0 and distance > 0 else 0.0
        for column in range(len(weights)):
            weights[column] += step * (pool.features[hope, column] - pool.features[fear, column])
            total[column] += weights[column]
        for column in range(len(background)):
            background[column] = DECAY * background[column] + pool.statistics[hope, column]
