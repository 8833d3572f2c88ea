"""What a token's case says of whether it is a name."""

from itertools import pairwise

import numpy as np

from lexmt.arrays import Array
from lexmt.engines.builtin.source import SourceText
from lexmt.text.case_features import openings

UNSURE, COMMON, PROPER = range(3)


def classify(source: SourceText) -> Array:
    """[tokens]. A capital says nothing at the start of a sentence, or in a heading."""
    vocabulary, tokens = source.cased.vocabulary, source.cased.tokens
    upper = np.array([word[0].isupper() and len(word) > 1 for word in vocabulary])[tokens]
    lower = np.array([word[0].islower() for word in vocabulary])[tokens]
    long = np.array([len(word) > 3 for word in vocabulary])[tokens]
    classes = np.where(lower, COMMON, np.where(upper, PROPER, UNSURE))
    bounds = pairwise(source.text.starts.tolist())
    for (start, stop), words in zip(bounds, source.text.words(), strict=True):
        line = slice(start + 1, stop)
        titled = upper[line].sum() > 2 and not (lower[line] & long[line]).any()
        if titled and words[-1] not in ".!?":
            classes[line][upper[line]] = UNSURE
        for at in (start + 1 + at for at in openings(words)):
            if upper[at] and classes[at + 1] != PROPER:
                classes[at] = UNSURE
    return classes
