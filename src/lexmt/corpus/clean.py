"""Which pairs are fit to train on."""

import numpy as np

from lexmt.arrays import Array


def usable(
    source: Array, target: Array, max_length: int, max_ratio: float
) -> tuple[Array, dict[str, int]]:
    """From the two sides' lengths in tokens: the rows to keep, and counts of the others by cause."""
    shorter, longer = np.minimum(source, target), np.maximum(source, target)
    faults = {
        "empty": shorter == 0,
        "too_long": longer > max_length,
        "ratio": longer > max_ratio * shorter,
    }
    keep, counts = np.ones(len(source), np.bool_), {}
    for cause, bad in faults.items():
        counts[cause] = int(np.count_nonzero(keep & bad))
        keep &= ~bad
    return np.flatnonzero(keep), counts
