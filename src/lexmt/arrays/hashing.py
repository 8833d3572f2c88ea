"""Hashing and open addressing, for use inside kernels."""

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline, int64

_ODD = -0x61C8864680B583EB  # 2^64 over the golden ratio, as a signed number


@inline
def mix(state: int, value: int) -> int:
    """Fold `value` into a 64-bit hash."""
    state = (int64(state) + int64(value) + 1) * _ODD
    state = (state ^ ((state >> 32) & 0xFFFFFFFF)) * _ODD
    return state ^ ((state >> 29) & 0x7FFFFFFFF)


@inline
def table_size(items: int) -> int:
    """The power of two that leaves a table of `items` keys at most half full."""
    size = 2
    while size < 2 * items:
        size *= 2
    return size


@inline
def clear(table: Array, size: int) -> None:
    for slot in range(size):
        table[slot, 1] = -1


@inline
def _slot(table: Array, size: int, key: int) -> int:
    """table: int64 [>= size, 2] of hashed key and value, with a value of -1 in empty slots."""
    slot = key & (size - 1)
    while table[slot, 1] >= 0 and table[slot, 0] != key:
        slot = (slot + 1) & (size - 1)
    return slot


@inline
def find(table: Array, size: int, key: int) -> int:
    """The value under `key`, or -1."""
    return table[_slot(table, size, key), 1]


@inline
def intern(table: Array, size: int, key: int, value: int) -> int:
    """The value under `key`. If there is none, `value` is stored and returned."""
    slot = _slot(table, size, key)
    if table[slot, 1] < 0:
        table[slot, 0], table[slot, 1] = key, value
    return table[slot, 1]


def new_table(items: int) -> Array:
    """Room for `items` keys. `clear` it before use."""
    return np.empty((4 * items + 2, 2), np.int64)
