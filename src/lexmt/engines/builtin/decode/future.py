"""Future scores: the best that the uncovered part of a sentence is expected to add."""

import numpy as np

from lexmt.arrays.jit import float32, inline, kernel
from lexmt.engines.builtin.decode.structures import Problem, Workspace


@kernel
def prepare_future(problem: Problem, work: Workspace, first: int, stop: int) -> None:
    """Only two kinds of span can be uncovered: one within the distortion limit, or a tail."""
    spans, tails = work.span_future, work.tail_future
    spans[stop - first, 0] = tails[stop - first] = 0
    for start in range(stop - first - 1, -1, -1):
        spans[start, 0], tails[start] = 0, -np.inf
        for length in range(1, spans.shape[1]):
            spans[start, length] = -np.inf
        at = first + start
        for edge in problem.edges[problem.edge_starts[at] : problem.edge_starts[at + 1]]:
            best, after = problem.choices[edge.first_choice].estimate, start + edge.length
            tails[start] = max(tails[start], best + tails[after])
            for length in range(edge.length, min(spans.shape[1], stop - first - start + 1)):
                rest = spans[after, length - edge.length]
                spans[start, length] = max(spans[start, length], best + rest)


@inline
def future_score(
    problem: Problem, work: Workspace, words: int, gap: int, mask: int, end: int
) -> float:
    """For a sentence of so many `words`, with `gap` and `end` counted from its start.

    It includes the jumps that must still be paid for (Moore and Quirk 2007), so that a hypothesis
    which has skipped words does not look better than it is.
    """
    score, jumps, start = float32(0), abs(end - gap) * (gap < words), gap
    while mask:
        uncovered = covered = 0
        while not mask & 1:
            mask, uncovered = mask >> 1, uncovered + 1
        while mask & 1:
            mask, covered = mask >> 1, covered + 1
        score += work.span_future[start, uncovered]
        start += uncovered + covered
        jumps += covered * (start < words)
    return score + work.tail_future[start] - float32(max(problem.distortion_weight, 0.0) * jumps)
