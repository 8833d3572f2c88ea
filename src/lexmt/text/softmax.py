"""Multinomial logistic regression on sparse features, trained by AdaGrad (Duchi et al., 2011)."""

import math

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import kernel, prefetch

_EPOCHS = 6
_RATE = 0.15
_DAMPING = (
    0.5  # added to each weight's sum of squared gradients, so that one example moves it little
)


def train(weights: Array, features: Array, labels: Array) -> None:
    """Improve float32 `weights` [features, classes]. `features` is [examples, features of each]."""
    squares, scores = np.full_like(weights, _DAMPING), np.empty(weights.shape[1])
    random = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        _epoch(weights, squares, features, labels, random.permutation(len(labels)), scores, _RATE)


@kernel
def _epoch(
    weights: Array,
    squares: Array,
    features: Array,
    labels: Array,
    order: Array,
    scores: Array,
    rate: float,
) -> None:
    for step, example in enumerate(order):
        prefetch(features, order[min(step + 4, len(order) - 1)] * features.shape[1])
        for feature in features[order[min(step + 1, len(order) - 1)]]:
            prefetch(weights, feature * len(scores))
            prefetch(squares, feature * len(scores))
        total = 0.0
        for label in range(len(scores)):
            score = 0.0
            for feature in features[example]:
                score += weights[feature, label]
            scores[label] = math.exp(min(max(score, -50.0), 50.0))
            total += scores[label]
        for label in range(len(scores)):
            gradient = scores[label] / total - (1.0 if label == labels[example] else 0.0)
            if abs(gradient) > 1e-3:
                for feature in features[example]:
                    squares[feature, label] += gradient * gradient
                    weights[feature, label] -= rate * gradient / math.sqrt(squares[feature, label])
