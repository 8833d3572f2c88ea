"""How frequent a word is in its language at large."""

import numpy as np
lazy import polars as pl

from lexmt.arrays import Array
from lexmt.arrays.keyed import Keyed
from lexmt.text.wordlists import word_frequencies

RAREST, COMMON = -7.5, -4.0  # log10 frequencies of an unlisted word, and of a common one


def general_frequencies(language: str) -> Keyed:
    """Each word's log10 frequency, if wordfreq has the language."""
    found = word_frequencies(language)
    logs = pl.Series(list(found.values()), dtype=pl.Float32).log10()
    return Keyed.of(list(found), logs.to_numpy()[:, None])


def frequency_features(frequencies: Keyed, words: list[str], unigrams: Array) -> dict[str, Array]:
    """Of lower-cased words, which have these log10 probabilities in the language model."""
    if len(frequencies.hashes) == 0:
        return {}
    counted = np.array([word.isalpha() for word in words])
    general = np.maximum(frequencies.first_numbers(words, RAREST), RAREST)
    return {
        "general": np.where(counted, np.minimum(general - COMMON, 0), 0),
        "shift": np.where(counted, np.clip(general - unigrams, -3, 3), 0),
    }
