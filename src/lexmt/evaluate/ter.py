"""Translation edit rate (Snover et al. 2006), with the limits and tie-breaks of its reference tool.

It gives sacreBLEU's edit counts. sacreBLEU's own search is plain Python, and would take longer than
training the system that it scores.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline, int64, kernel

MAX_SHIFT, MAX_DISTANCE, MAX_CANDIDATES, BEAM = 10, 50, 1000, 25
_FAR = 1 << 28


class _Work(NamedTuple):
    costs: Array  # int32 [hypothesis + 1, reference + 1]: the edit distances of all prefixes
    trial: Array  # the same, for a shifted hypothesis
    shifted: Array  # int32 [hypothesis]
    wrong: Array  # int32 [2, longest + 1]: errors before each word, in hypothesis and reference
    facing: Array  # int32 [reference + 1]: hypothesis words used up by each reference prefix


def edits(hypothesis: Sequence[str], reference: Sequence[str]) -> int:
    if not hypothesis or not reference:
        return len(hypothesis) + len(reference)
    ids: dict[str, int] = {}
    ours, theirs = (
        np.array([ids.setdefault(w, len(ids)) for w in t], np.int32)
        for t in (hypothesis, reference)
    )
    costs, trial = np.full((2, len(ours) + 1, len(theirs) + 1), _FAR, np.int32)
    costs[0] = np.arange(len(theirs) + 1)
    wrong = np.zeros((2, max(costs.shape)), np.int32)
    return _edits(ours, theirs, _Work(costs, trial, ours.copy(), wrong, costs[0].copy()))


@inline
def _distance(words: Array, reference: Array, known: Array, row: int, costs: Array) -> int:
    """Levenshtein distance near the diagonal, going on from `row` of the `known` costs."""
    ratio, above = len(reference) / len(words), known[row]
    beam = int(np.ceil(ratio / 2 + BEAM)) if ratio / 2 > BEAM else BEAM
    for i in range(row + 1, len(words) + 1):
        middle, here = int(i * ratio), costs[i]
        stop = len(reference) + 1 if i == len(words) else min(len(reference) + 1, middle + beam)
        if middle <= beam:
            here[0] = above[0] + 1
        for j in range(max(1, middle - beam), stop):
            kept = above[j - 1] + (words[i - 1] != reference[j - 1])
            here[j] = min(kept, above[j] + 1, here[j - 1] + 1)
        above = here
    return above[len(reference)]


@inline
def _trace(words: Array, reference: Array, work: _Work) -> None:
    i, j, costs = len(words), len(reference), work.costs
    while i or j:
        differ = i and j and words[i - 1] != reference[j - 1]
        if i and j and costs[i, j] == costs[i - 1, j - 1] + differ:
            work.facing[j], work.wrong[0, i], work.wrong[1, j] = i, differ, differ
            i, j = i - 1, j - 1
        elif i and (j == 0 or costs[i, j] == costs[i - 1, j] + 1):
            work.wrong[0, i], i = 1, i - 1
        else:
            work.facing[j], work.wrong[1, j], j = i, 1, j - 1
    for side, length in enumerate((len(words), len(reference))):
        for at in range(length):
            work.wrong[side, at + 1] += work.wrong[side, at]


@inline
def _shift(words: Array, start: int, length: int, target: int, shifted: Array) -> int:
    """Move a block to before `target`. Returns how many words at the front are unchanged."""
    place = min(target - length if target > start + length else target, len(words) - length)
    for at in range(len(words)):
        if place <= at < place + length:
            shifted[at] = words[start + at - place]
        else:
            rest = at if at < place else at - length  # among the words outside the block
            shifted[at] = words[rest if rest < start else rest + length]
    return min(start, place)


@inline
def _is_useful(work: _Work, start: int, there: int, length: int) -> bool:
    """A block must be wrong where it is, be missed where it would go, and not be there already."""
    return (
        work.wrong[0, start + length] > work.wrong[0, start]
        and work.wrong[1, there + length] > work.wrong[1, there]
        and not start < work.facing[there + 1] <= start + length
    )


@kernel
def _best_shift(
    words: Array, reference: Array, work: _Work, tried: int
) -> tuple[tuple[int, ...], int]:
    """The least distance after one shift, then its negated length, start and target; and a count."""
    best = (_FAR, 0, 0, 0)
    for start in range(len(words)):
        nearest = max(0, start - MAX_DISTANCE)
        for there in range(nearest, min(len(reference), start + MAX_DISTANCE + 1)):
            for length in range(1, min(MAX_SHIFT, len(words) - start, len(reference) - there) + 1):
                if (
                    words[start + length - 1] != reference[there + length - 1]
                    or tried >= MAX_CANDIDATES
                ):
                    break
                if not _is_useful(work, start, there, length):
                    continue
                for j in range(there, there + length + 1):
                    target = int64(work.facing[j])
                    if j == there or target != work.facing[j - 1]:
                        same = _shift(words, start, length, target, work.shifted)
                        cost = int64(
                            _distance(work.shifted, reference, work.costs, same, work.trial)
                        )
                        if (cost, -length, start, target) < best:
                            best = (cost, -length, start, target)
                        tried += 1
    return best, tried


@kernel
def _edits(words: Array, reference: Array, work: _Work) -> int:
    shifts = tried = int64(0)
    while True:
        distance = _distance(words, reference, work.costs, 0, work.costs)
        _trace(words, reference, work)
        (cost, length, start, target), tried = _best_shift(words, reference, work, tried)
        if tried >= MAX_CANDIDATES or cost >= distance:
            return shifts + distance
        _shift(words, start, -length, target, work.shifted)
        for at in range(len(words)):
            words[at] = work.shifted[at]
        shifts += 1
