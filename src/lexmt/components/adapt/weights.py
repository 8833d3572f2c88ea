"""Weights for text that is unlike the corpus."""

import math

import numpy as np

from lexmt.arrays import Array
from lexmt.components.adapt import OUT_OF_DOMAIN
from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.tune.tuner import INITIAL_WEIGHTS, fit_length
from lexmt.engines.builtin.tuning import Tuner

DEV_SHARE = 0.4
FREQUENCY_WEIGHTS = {"general": 0.3, "shift": 0.7}


def out_of_domain_weights(tuner: Tuner, dev: Parallel) -> Array:
    """A dev set from the corpus's domain rewards long remembered phrases and a bold language model.

    Those fail elsewhere. So these weights are tuned on the dev lines whose trigrams the corpus covers
    least, and then averaged with the weights that tuning starts from.
    """
    model = tuner.model
    coverage = model.ngram_coverage(model.tokeniser(dev.source))
    rows = np.argsort(coverage, kind="stable")[: math.ceil(DEV_SHARE * len(coverage))]
    least_covered = tuner.dev_set(dev.take(rows.tolist()), OUT_OF_DOMAIN)
    tuned = tuner.optimum(least_covered).weights
    sizes = [np.abs(weights[: len(INITIAL_WEIGHTS)]).sum() for weights in (tuner.initial, tuned)]
    halfway = (tuned * sizes[0] / sizes[1] + tuner.initial) / 2
    named = dict(zip(model.initial_weights, halfway, strict=True))
    return fit_length(least_covered, model.vector(named | FREQUENCY_WEIGHTS), tuner.search)
