"""Differences in BLEU, tested over both the sentences and the tuning runs (Clark et al. 2011).

The error of a gain has two parts. That of the sentences comes from a paired bootstrap (Koehn 2004)
of the mean over the runs. That of tuning is drawn from Student's t, since resampling two or three
runs would understate it. Several gains are corrected together, by the largest of their
standardised errors (Westfall and Young 1993).
"""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array

RESAMPLES = 1000
ALPHA = 0.05


class Comparison(NamedTuple):
    gain: float  # in mean BLEU over the runs
    gain_low: float  # the 95% intervals of all gains hold together
    gain_high: float
    p_value: float  # two-sided, for this gain alone
    p_adjusted: float  # for the number of systems; below ALPHA just when the interval leaves out 0


def bleu_of(totals: Array) -> Array:
    """sacreBLEU's BLEU, with its default smoothing, of each row of [..., 10] summed statistics."""
    length, wanted = totals[..., 0], totals[..., 1]
    matches, counts = totals[..., 2:6], totals[..., 6:]
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    precision = np.prod(smoothed / np.maximum(counts, 1), axis=-1) ** 0.25
    brevity = np.exp(np.minimum(0, 1 - wanted / np.maximum(length, 1)))
    return np.where(counts.all(axis=-1) & matches.any(axis=-1), 100 * precision * brevity, 0.0)


def sentence_bleu(statistics: Array) -> Array:
    """With one added to the counts above unigrams (Lin and Och 2004)."""
    return bleu_of(statistics + np.array([0, 0, 0, 1, 1, 1, 0, 1, 1, 1]))


class Bootstrap:
    """Of some systems, each given as BLEU statistics of shape [runs, sentences, 10].

    Systems that `tuned_as` maps to one name have the same weights, run for run.
    """

    def __init__(
        self, systems: Mapping[str, Array], seed: int, tuned_as: Mapping[str, str] | None = None
    ) -> None:
        self._seed, self._tuned_as = seed, {name: name for name in systems} | dict(tuned_as or {})
        self.runs = {name: bleu_of(runs.sum(axis=1)) for name, runs in systems.items()}
        together = np.concatenate([*systems.values()], dtype=float)
        random = np.random.default_rng(seed)
        size = together.shape[1]
        draws = (
            np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
        )
        scores = bleu_of(np.stack([times.astype(float) @ together for times in draws], axis=1))
        ends = np.cumsum([len(runs) for runs in systems.values()])
        self._means = {
            n: s.mean(axis=0) for n, s in zip(systems, np.split(scores, ends), strict=False)
        }

    def against(self, baseline: str) -> dict[str, Comparison]:
        """Each of the other systems."""
        names = [name for name in self.runs if name != baseline]
        if not names:
            return {}
        gains = np.array([self.runs[name].mean() - self.runs[baseline].mean() for name in names])
        errors = np.abs([self._errors(name, baseline) for name in names])  # [systems, resamples]
        scales = np.maximum(errors.mean(axis=1), 1e-9)
        largest = np.sort((errors / scales[:, None]).max(axis=0))
        margins = scales * largest[-int(ALPHA * RESAMPLES)]
        return {
            name: Comparison(
                gain, gain - margin, gain + margin, _tail(own, gain), _tail(largest * scale, gain)
            )
            for name, gain, margin, scale, own in zip(
                names, gains.tolist(), margins.tolist(), scales, errors, strict=True
            )
        }

    def _errors(self, name: str, baseline: str) -> Array:
        """[resamples]: how far another test set and other seeds would have moved the gain."""
        gains = self._means[name] - self._means[baseline]
        one, other = self.runs[name], self.runs[baseline]
        paired = self._tuned_as[name] == self._tuned_as[baseline]
        samples = [one - other] if paired else [one, other]
        tuned = [sample for sample in samples if len(sample) > 1]
        variances = np.array([sample.var(ddof=1) / len(sample) for sample in tuned])
        if not variances.any():
            return gains - gains.mean()
        # Welch and Satterthwaite's degrees of freedom: the two spreads need not be equal.
        shares = variances / variances.sum()
        freedom = 1 / np.sum(shares**2 / [len(sample) - 1 for sample in tuned])
        random = np.random.default_rng([self._seed, zlib.crc32(ascii(name).encode())])
        tuning = np.sqrt(variances.sum()) * random.standard_t(freedom, RESAMPLES)
        return gains - gains.mean() + tuning


def _tail(errors: Array, gain: float) -> float:
    return (np.count_nonzero(errors >= abs(gain) - 1e-9) + 1) / (RESAMPLES + 1)
