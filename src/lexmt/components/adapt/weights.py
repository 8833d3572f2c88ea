"""Weights for text that is out of the corpus's domain.

A dev set from that domain rewards long remembered phrases and a bold language model, which fail
elsewhere. One set of weights, fitted to news in several pairs together, serves other languages about
as well as their own would.
"""

from collections.abc import Mapping

GENERAL_WEIGHTS = {
    "previous_monotone": 0.32,
    "previous_swap": 0.24,
    "previous_gap": 0.28,
    "next_monotone": 0.4,
    "next_swap": 0.2,
    "next_gap": 0.32,
    "distortion": 0.6,
    "lm": 0.32,
    "words": -0.84,
    "phrases": 0.48,
    "p_source": 0.24,
    "lex_source": 0.2,
    "p_target": 0.52,
    "lex_target": 0.04,
    "copies": -1.44,
    "rare_source": -0.52,
    "rare_pair": -1.36,
    "class_lm": 0.2,
    "like_dev": 0.0,
    "general": 0.72,
    "shift": 0.84,
}
_PROBABILITIES = ("lm", "class_lm", "p_source", "lex_source", "p_target", "lex_target")


def relative_size(weights: Mapping[str, float]) -> float:
    """How many times as large they are as the general ones. Tuning leaves that to chance."""
    names = [name for name in _PROBABILITIES if name in weights]
    size = sum(abs(weights[name]) for name in names)
    return size / sum(GENERAL_WEIGHTS[name] for name in names) or 1.0
