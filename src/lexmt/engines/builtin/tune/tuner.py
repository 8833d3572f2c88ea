"""The outer loop of tuning: decode, grow the pool of translations, optimise, and again."""

import logging
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.engines.builtin.decode.decoder import Decoder, Search
from lexmt.engines.builtin.decode.structures import DECODER_FEATURES
from lexmt.engines.builtin.phrases.extract import FEATURES as PHRASE_FEATURES
from lexmt.engines.builtin.tune.mira import Pool, optimise
from lexmt.engines.builtin.tune.objective import Objective, corpus_score
from lexmt.progress import track

# Moses' defaults.
INITIAL_WEIGHTS = (
    dict.fromkeys(DECODER_FEATURES, 0.3)
    | {"lm": 0.5, "words": -1.0, "phrases": 0.2}
    | dict.fromkeys(PHRASE_FEATURES, 0.2)
)
STEP = 0.7  # of the way to the weights that are best on the pool, which early on overshoot
PATIENCE, GAIN = 2, 0.02  # tuning stops when so many iterations have gained less than this
# Of each iteration, at most. The first weights are far off, and need varied lists more than good ones.
POP_LIMITS = (25, 50, 100)

log = logging.getLogger(__name__)


class Schedule(NamedTuple):
    iterations: int = 6
    n_best: int = 50
    metric: str = "bleu"


class Optimum(NamedTuple):
    weights: Array
    curve: list[float]  # the score of each decoding; the weights are those of the best


class DevSet(NamedTuple):
    decoder: Decoder  # of the dev set
    objective: Objective

    def translate(self, weights: Array, search: Search, size: int) -> Pool:
        decoder = self.decoder
        derivations = decoder.decode(weights, search, size)
        word_starts, indices = derivations.words(decoder.phrases)
        hypotheses = word_starts, decoder.phrases.words[indices]
        sentences = ragged.row_of(derivations.sentences)
        statistics = self.objective.statistics(sentences, hypotheses, decoder.threads)
        return Pool(
            derivations.sentences, decoder.features(derivations).astype(np.float32), statistics
        )


def tune(dev: DevSet, weights: Array, search: Search, schedule: Schedule, seed: int) -> Optimum:
    random = np.random.default_rng(seed)
    pool = _GrowingPool(len(weights))
    tried: list[Array] = []
    curve: list[float] = []
    for iteration in track(range(schedule.iterations + 1), "tuning", schedule.iterations + 1):
        last = iteration == schedule.iterations
        limit = min(search.pop_limit, POP_LIMITS[min(iteration, len(POP_LIMITS) - 1)])
        found = dev.translate(
            weights, search._replace(pop_limit=limit), 1 if last else schedule.n_best
        )
        tried.append(weights)
        curve.append(corpus_score(found.statistics[found.starts[:-1]]))
        log.debug("iteration %d: %.2f", iteration, curve[-1])
        stalled = iteration > PATIENCE + 1 and max(curve) < max(curve[:-PATIENCE]) + GAIN
        if last or stalled or not pool.add(found):
            break
        weights = weights + STEP * (optimise(pool.pool, weights, random) - weights)
    return Optimum(tried[np.argmax(curve)], curve)


class _GrowingPool:
    """Translations from all iterations, each feature vector once for its sentence."""

    def __init__(self, features: int) -> None:
        self.pool: Pool
        self._keys = np.empty(0, np.int64)
        self._mixer = np.random.default_rng(0).integers(1, 2**62, features) | 1

    def add(self, found: Pool) -> bool:
        """Whether any of these translations was new."""
        hashes = found.features.view(np.int32).astype(np.int64) @ self._mixer
        keys = ragged.row_of(found.starts).astype(np.int64) << 40 | (hashes >> 24) & (2**40 - 1)
        before = len(self._keys)
        parts = [self.pool, found] if before else [found]
        self._keys, rows = np.unique(np.concatenate([self._keys, keys]), return_index=True)
        self.pool = Pool(
            np.searchsorted(self._keys >> 40, np.arange(len(found.starts))),
            np.concatenate([part.features for part in parts])[rows],
            np.concatenate([part.statistics for part in parts])[rows],
        )
        return len(self._keys) > before
