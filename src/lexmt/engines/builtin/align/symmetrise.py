"""grow-diag-final-and (Koehn, Och and Marcu 2003)."""

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.threads import over_ranges
from lexmt.engines.builtin.align.links import Bitext, Links

_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


def symmetrise(bitext: Bitext, forward: Array, backward: Array, threads: int = 1) -> Links:
    """forward [target tokens] holds source offsets, backward [source tokens] target offsets."""
    longest = [side.lengths.max(initial=0) for side in bitext]

    def part(start: int, stop: int) -> tuple[Array, Array]:
        source, target = (side.starts[start : stop + 1] for side in bitext)
        pairs = np.empty((source[-1] - source[0] + target[-1] - target[0], 2), np.int32)
        sizes = np.empty(stop - start, np.int64)
        grid = np.zeros((longest[0] + 1, longest[1] + 1), np.bool_)
        return pairs[: _symmetrise(source, target, forward, backward, grid, pairs, sizes)], sizes

    pairs, sizes = zip(*over_ranges(part, bitext.source.size, threads), strict=True)
    return Links(np.concatenate(pairs), ragged.starts_of(np.concatenate(sizes)))


@inline
def _link(grid: Array, i: int, j: int) -> None:
    """The last row and column of `grid` say which words have a link."""
    grid[i, j] = grid[i, -1] = grid[-1, j] = True


@inline
def _grow_from(grid: Array, forward: Array, backward: Array, i: int, j: int) -> bool:
    grew = False
    for step_i, step_j in _NEIGHBOURS:
        a, b = i + step_i, j + step_j
        inside = 0 <= a < len(backward) and 0 <= b < len(forward)
        if inside and (forward[b] == a or backward[a] == b) and not (grid[a, -1] and grid[-1, b]):
            _link(grid, a, b)
            grew = True
    return grew


@inline
def _combine(grid: Array, forward: Array, backward: Array) -> None:
    for j in range(len(forward)):
        if forward[j] >= 0 and backward[forward[j]] == j:
            _link(grid, forward[j], j)
    grew = True
    while grew:
        grew = False
        for j in range(len(forward)):
            for i in range(len(backward)):
                if grid[i, j]:
                    grew |= _grow_from(grid, forward, backward, i, j)
    for j in range(len(forward)):
        if forward[j] >= 0 and not grid[forward[j], -1] and not grid[-1, j]:
            _link(grid, forward[j], j)
    for i in range(len(backward)):
        if backward[i] >= 0 and not grid[i, -1] and not grid[-1, backward[i]]:
            _link(grid, i, backward[i])


@kernel
def _symmetrise(
    source: Array,
    target: Array,
    forward: Array,
    backward: Array,
    grid: Array,
    pairs: Array,
    sizes: Array,
) -> int:
    count = 0
    for n in range(len(sizes)):
        ahead = forward[target[n] + 1 : target[n + 1]]
        back = backward[source[n] + 1 : source[n + 1]]
        _combine(grid, ahead, back)
        sizes[n] = 0
        for i in range(len(back)):
            for j in range(len(ahead)):
                if grid[i, j]:
                    pairs[count, 0], pairs[count, 1] = i, j
                    count += 1
                    sizes[n] += 1
                    grid[i, j] = grid[i, -1] = grid[-1, j] = False
    return count
