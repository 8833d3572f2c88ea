"""Hashing and open addressing."""

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline, int64, kernel, prefetch

_ODD = -0x61C8864680B583EB  # 2^64 over the golden ratio, as a signed number


@inline
def mix(state: int, value: int) -> int:
    """Fold `value` into a 64-bit hash."""
    state = (int64(state) + int64(value) + 1) * _ODD
    state = (state ^ ((state >> 32) & 0xFFFFFFFF)) * _ODD
    return state ^ ((state >> 29) & 0x7FFFFFFFF)


@inline
def add_byte(state: int, byte: int) -> int:
    """A quicker step than `mix`, for text. The result needs one `mix` before it is a key."""
    return (state ^ byte) * 0x100000001B3 + 1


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
    """Scratch for up to `items` keys. `clear` as much of it as each use needs."""
    return np.empty((4 * items + 2, 2), np.int64)


def empty_table(items: int) -> Array:
    """One for `items` keys that is used whole."""
    return np.full((2 << items.bit_length(), 2), -1, np.int64)


def table_of(keys: Array, values: Array, room: int = 0) -> Array:
    """A whole table, with `room` for at least so many keys. Of equal keys, the first counts."""
    table = empty_table(max(len(keys), room))
    _enter_all(table, np.ascontiguousarray(keys), np.ascontiguousarray(values))
    return table


def find_all(table: Array, keys: Array) -> Array:
    """int64 [keys]: the value of each in a whole table, or -1."""
    values = np.empty(len(keys), np.int64)
    _find_all(table, np.ascontiguousarray(keys), values)
    return values


@inline
def _look_ahead(table: Array, keys: Array, at: int) -> None:
    prefetch(table, 2 * (keys[min(at + 16, len(keys) - 1)] & (len(table) - 1)))


@kernel
def _enter_all(table: Array, keys: Array, values: Array) -> None:
    for at in range(len(keys)):
        _look_ahead(table, keys, at)
        intern(table, len(table), keys[at], values[at])


@kernel
def _find_all(table: Array, keys: Array, values: Array) -> None:
    for at in range(len(keys)):
        _look_ahead(table, keys, at)
        values[at] = find(table, len(table), keys[at])
