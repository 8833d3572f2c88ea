"""The paired bootstrap (Koehn 2004), over sentences and over tuning runs (Clark et al. 2011)."""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array

RESAMPLES = 1000


class Comparison(NamedTuple):
    gain: float  # in mean BLEU over the runs
    p_value: float  # two-sided


def bleu_of(totals: Array) -> Array:
    """sacreBLEU's BLEU, with its default smoothing, of each row of [..., 10] summed statistics."""
    length, wanted, matches, counts = (
        totals[..., 0],
        totals[..., 1],
        totals[..., 2:6],
        totals[..., 6:],
    )
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    precision = np.prod(smoothed / np.maximum(counts, 1), axis=-1) ** 0.25
    brevity = np.exp(np.minimum(0, 1 - wanted / np.maximum(length, 1)))
    return np.where(counts.all(axis=-1) & matches.any(axis=-1), 100 * precision * brevity, 0.0)


def compare(system: Array, baseline: Array, seed: int) -> Comparison:
    """Both are BLEU statistics of shape [runs, sentences, 10]."""
    random = np.random.default_rng(seed)
    sentences = system.shape[1]
    draws = (
        np.bincount(random.integers(sentences, size=sentences), minlength=sentences)
        for _ in range(RESAMPLES)
    )
    times = np.array(list(draws), float)  # [resamples, sentences]
    real, resampled = [], []
    for runs in (system, baseline):
        scores = bleu_of(times @ runs)  # [runs, resamples]
        picked = np.take_along_axis(scores, random.integers(len(runs), size=scores.shape), axis=0)
        real.append(bleu_of(runs.sum(axis=1)).mean())
        resampled.append(picked.mean(axis=0))
    gain, gains = real[0] - real[1], resampled[0] - resampled[1]
    extreme = np.count_nonzero(np.abs(gains - gains.mean()) >= abs(gain) - 1e-12)
    return Comparison(float(gain), (extreme + 1) / (RESAMPLES + 1))
