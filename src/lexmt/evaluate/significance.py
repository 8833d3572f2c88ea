"""Differences in a metric, tested over both the sentences and the tuning runs (Clark et al. 2011).

The error of a gain has two parts. That of the sentences has the covariance of a paired bootstrap
(Koehn 2004) of the mean over the runs. That of tuning is drawn from Student's t, since resampling two
or three runs would understate it. Several gains are corrected together, by the smallest of their
p-values (Westfall and Young 1993), so that one system's heavy tails do not widen the others' intervals.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.engines.builtin.tune.chrf import chrf_of

RESAMPLES = 1000
DRAWS = 20_000  # of all the gains' errors together
# The runs of a system share one alignment, so they do not show what another would change. That is about
# as much as another choice of this many test sentences would; benchmarks/seeds.py checks it.
ALIGNMENT_SENTENCES = 1000
ALPHA = 0.05


class Comparison(NamedTuple):
    gain: float  # in the mean score over the runs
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


class Metric(NamedTuple):
    """One that gains can be measured in."""

    column: str
    title: str
    of_corpus: Callable[[Array], Array]
    of_sentences: Callable[[Array], Array]


METRICS = {  # by their names in a config
    "bleu": Metric("bleu", "BLEU", bleu_of, sentence_bleu),
    "chrf++": Metric("chrf_pp", "chrF++", chrf_of, chrf_of),
}


class Bootstrap:
    """Of some systems, each given as statistics [runs, sentences, counts], whose sums give a `score`.

    Systems that `tuned_as` maps to one name have the same weights, run for run. Those that `aligned_as`
    maps to different names have each their own word alignment.
    """

    def __init__(
        self,
        systems: Mapping[str, Array],
        seed: int,
        tuned_as: Mapping[str, str] | None = None,
        aligned_as: Mapping[str, str] | None = None,
        score: Callable[[Array], Array] = bleu_of,
    ) -> None:
        self._aligned_as = aligned_as or {}
        self._seed, self._tuned_as = seed, {name: name for name in systems} | dict(tuned_as or {})
        self.runs = {name: score(runs.sum(axis=1)) for name, runs in systems.items()}
        together = np.concatenate([*systems.values()], dtype=float)
        random = np.random.default_rng(seed)
        self._size = size = together.shape[1]
        draws = (
            np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
        )
        scores = score(np.stack([times.astype(float) @ together for times in draws], axis=1))
        ends = np.cumsum([len(runs) for runs in systems.values()])
        self._means = {
            n: s.mean(axis=0) for n, s in zip(systems, np.split(scores, ends), strict=False)
        }

    def against(self, baseline: str) -> dict[str, Comparison]:
        """Each of the other systems."""
        return self.compare({name: baseline for name in self.runs if name != baseline})

    def compare(self, against: Mapping[str, str]) -> dict[str, Comparison]:
        """Each of some systems with the one that it maps to. All are corrected together."""
        if not (names := list(against)):
            return {}
        gains = np.array(
            [self.runs[name].mean() - self.runs[against[name]].mean() for name in names]
        )
        random = np.random.default_rng(self._seed)
        resampled = np.array([self._resampled(name, against[name]) for name in names])
        covariance = np.atleast_2d(np.cov(resampled))
        errors = random.multivariate_normal(0 * gains, covariance, DRAWS, "ignore", method="eigh").T
        errors = np.abs(
            errors + [self._tuning_errors(name, against[name], random) for name in names]
        )
        ordered = np.sort(errors, axis=1)  # [systems, draws]
        # For each draw, how many of a system's own draws are as large, for the system with the fewest.
        fewest = np.sort(
            np.min([_as_large(*rows) for rows in zip(ordered, errors, strict=True)], axis=0)
        )
        margins = ordered[:, -fewest[int(ALPHA * DRAWS) - 1]]
        found = {}
        for name, gain, margin, own in zip(
            names, gains.tolist(), margins.tolist(), ordered, strict=True
        ):
            count = _as_large(own, np.array(abs(gain) - 1e-9))
            p_values = (_p_value(int(n)) for n in (count, np.searchsorted(fewest, count, "right")))
            found[name] = Comparison(gain, gain - margin, gain + margin, *p_values)
        return found

    def _resampled(self, name: str, baseline: str) -> Array:
        """[resamples]: gains with the spread that other sentences, and other alignments, would give."""
        gains = self._means[name] - self._means[baseline]
        if self._aligned_as.get(name) == self._aligned_as.get(baseline):
            return gains
        return gains * np.sqrt(1 + self._size / ALIGNMENT_SENTENCES)

    def _tuning_errors(self, name: str, baseline: str, random: np.random.Generator) -> Array:
        """[draws]: how far other seeds would have moved the gain."""
        one, other = self.runs[name], self.runs[baseline]
        paired = self._tuned_as[name] == self._tuned_as[baseline]
        samples = [
            sample for sample in ([one - other] if paired else [one, other]) if len(sample) > 1
        ]
        variances = np.array([sample.var(ddof=1) / len(sample) for sample in samples])
        if not variances.any():
            return np.zeros(DRAWS)
        # Welch and Satterthwaite's degrees of freedom: the two spreads need not be equal.
        shares = variances / variances.sum()
        freedom = 1 / np.sum(shares**2 / [len(sample) - 1 for sample in samples])
        return np.sqrt(variances.sum()) * random.standard_t(freedom, DRAWS)


def _as_large(ordered: Array, values: Array) -> Array:
    return len(ordered) - np.searchsorted(ordered, values)


def _p_value(draws: int) -> float:
    """It is shown with three decimals, and is never shown as zero."""
    return max(draws / DRAWS, 0.001)
