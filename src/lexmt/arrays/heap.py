"""A max-heap of int64 for use inside kernels. `entry` packs a score and an item into one."""

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import float32, inline, int64, uint64

_ITEM = 0xFFFFFFFF
_LEAST = -(1 << 63)


@inline
def entry(score: float, item: int) -> int:
    """Orders as `score` does in float32; of equal scores, the lower item is the greater."""
    bits = int64(float32(score).view(np.int32))
    return ((bits ^ ((bits >> 31) & 0x7FFFFFFF)) << 32) | (_ITEM - item)


@inline
def item_of(packed: int) -> int:
    return _ITEM - (packed & _ITEM)


@inline
def push(heap: Array, size: int, packed: int) -> int:
    """Returns the new size."""
    at = size
    while at > 0 and heap[uint64((at - 1) >> 1)] < packed:  # unsigned indices cannot wrap round
        heap[uint64(at)] = heap[uint64((at - 1) >> 1)]
        at = (at - 1) >> 1
    heap[uint64(at)] = packed
    return size + 1


@inline
def pop(heap: Array, size: int) -> int:
    """Remove `heap[0]`, the greatest. Returns the new size."""
    size -= 1
    at, child = 0, 1
    while child < size:  # the hole sinks to a leaf, and the last entry rises from there
        child += heap[uint64(child + 1)] > heap[uint64(child)]
        heap[uint64(at)] = heap[uint64(child)]
        at, child = child, 2 * child + 1
    push(heap, at, heap[size])
    return size


@inline
def replace(heap: Array, size: int, packed: int) -> None:
    """Put an entry in the place of the greatest. The heap has room for one more than its size."""
    at, child = 0, 1
    heap[size] = _LEAST
    while child < size:
        child += heap[uint64(child + 1)] > heap[uint64(child)]
        if heap[uint64(child)] < packed:
            break
        heap[uint64(at)] = heap[uint64(child)]
        at, child = child, 2 * child + 1
    heap[at] = packed
