"""Rows of unequal length in one flat array: row `r` is `values[starts[r] : starts[r + 1]]`."""

import numpy as np

from lexmt.arrays import Array

_BLOCK = 1 << 16  # ranges whose indices are made at a time


def starts_of(lengths: Array) -> Array:
    """[rows] lengths to [rows + 1] starts."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=starts[1:])
    return starts


def row_of(starts: Array) -> Array:
    """The row of each value."""
    return np.arange(len(starts) - 1, dtype=np.int32).repeat(starts[1:] - starts[:-1])


def expand(firsts: Array, lengths: Array) -> Array:
    """The ranges `first, ..., first + length - 1`, one after another."""
    return _expanded(firsts, lengths, starts_of(lengths))


def _expanded(firsts: Array, lengths: Array, starts: Array) -> Array:
    return (firsts - starts[:-1]).repeat(lengths) + np.arange(starts[-1])


def gather(values: Array, firsts: Array, lengths: Array) -> Array:
    """`values[expand(firsts, lengths)]`, in little more memory than the result takes."""
    blocks = (slice(at, at + _BLOCK) for at in range(0, len(firsts) + 1, _BLOCK))
    return np.concatenate([values[expand(firsts[block], lengths[block])] for block in blocks])


def take(starts: Array, rows: Array) -> tuple[Array, Array]:
    """For the chosen rows alone: their new starts, and the indices of their values."""
    firsts = starts[rows]
    lengths = starts[rows + 1] - firsts
    chosen = starts_of(lengths)
    return chosen, _expanded(firsts, lengths, chosen)


def join(all_starts: list[Array]) -> Array:
    """The starts of several ragged arrays laid end to end."""
    return starts_of(np.concatenate([np.diff(starts) for starts in all_starts]))


def row_sums(values: Array, starts: Array) -> Array:
    totals = starts_of(values)
    return totals[starts[1:]] - totals[starts[:-1]]


def spans_between(stops: Array, longest: int) -> tuple[Array, Array]:
    """The positions and lengths of all spans that hold none of the `stops`, which end a text."""
    places = np.arange(stops[-1] + 1)
    room = np.minimum(stops[np.searchsorted(stops, places)] - places, longest)
    return np.repeat(places, room), expand(np.ones_like(room), room)
