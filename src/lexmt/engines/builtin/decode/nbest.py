"""The best distinct translations in a finished search.

Every derivation is the best one with some detours, each of which swaps a hypothesis for one that
was recombined with it. Derivations are listed by what their detours lose (Eppstein 1998).
"""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, heap
from lexmt.arrays.hashing import clear, intern, mix, new_table, table_size
from lexmt.arrays.jit import inline, int64, kernel
from lexmt.engines.builtin.decode.search import search
from lexmt.engines.builtin.decode.structures import NONE, Problem, Workspace

TRIES = 20  # derivations looked at for each distinct translation that is asked for

DETOUR = np.dtype(
    [
        ("score", np.float32),  # of the whole derivation
        ("parent", np.int32),  # the derivation that this one leaves
        ("replaced", np.int32),  # the hypothesis at which it does
        ("taken", np.int32),  # the recombined hypothesis that it takes instead
    ]
)


class Lists(NamedTuple):
    """Scratch for one sentence, then the output for a run of sentences."""

    detours: Array  # DETOUR
    queue: Array  # int64 heap
    seen: Array  # a hash table of translations
    trail: Array  # int32 [words + 1]: a derivation's detours, last first
    path: Array  # int32 [words]: a derivation's hypotheses, last first
    sizes: Array  # int64 [sentences]: the number of derivations
    lengths: Array  # int64 [derivations]: the number of steps
    steps: Array  # int32 [steps, 2]: edge and pair


def new_lists(lengths: Array, size: int) -> Lists:
    """For sentences of these lengths, and `size` translations of each."""
    words = int(lengths.max(initial=0))
    detours = size * TRIES * (words + 1) + 1
    return Lists(
        detours=np.empty(detours, DETOUR),
        queue=np.empty(detours + 1, np.int64),
        seen=new_table(size),
        trail=np.empty(words + 1, np.int32),
        path=np.empty(words, np.int32),
        sizes=np.zeros(len(lengths), np.int64),
        lengths=np.empty(len(lengths) * size, np.int64),
        steps=np.empty((lengths.sum() * size, 2), np.int32),
    )


@inline
def _follow(hypotheses: Array, lists: Lists, detour: int) -> int:
    """Write a derivation into `path`, and return its length."""
    pending = 0
    while detour != NONE:
        lists.trail[pending], pending, detour = detour, pending + 1, lists.detours[detour].parent
    at, length = lists.detours[lists.trail[pending - 1]].replaced, 0
    while at != 0:
        if pending and lists.detours[lists.trail[pending - 1]].replaced == at:
            pending -= 1
            at = lists.detours[lists.trail[pending]].taken
        lists.path[length], length, at = at, length + 1, hypotheses[at].back
    return length


@inline
def _words_hash(problem: Problem, hypotheses: Array, path: Array) -> int:
    key = 0
    for at in path:
        choice = problem.choices[hypotheses[at].choice]
        for word in range(int64(choice.last_word) - 1, int64(choice.first_word) - 1, -1):
            key = mix(key, problem.surface[word])
    return key


@inline
def _add_detour(lists: Lists, index: int, score: float, parent: int, old: int, new: int) -> int:
    detour = lists.detours[index]
    detour.score, detour.parent, detour.replaced, detour.taken = score, parent, old, new
    return heap.entry(score, index)


@inline
def _branch(hypotheses: Array, lists: Lists, index: int, made: int, queued: int) -> tuple[int, int]:
    """Queue the next detour at the same place, and the first at each place nearer the start."""
    detour = lists.detours[index]
    at, parent, replaced = detour.taken, int64(detour.parent), detour.replaced
    while at != 0:
        other = hypotheses[at].recombined
        if other != NONE:
            score = detour.score - hypotheses[at].score + hypotheses[other].score
            packed = _add_detour(lists, made, score, parent, replaced, other)
            made, queued = made + 1, heap.push(lists.queue, queued, packed)
        at = replaced = hypotheses[at].back
        parent = index
    return made, queued


@kernel
def _collect(
    problem: Problem, hypotheses: Array, best: int, size: int, lists: Lists, done: int, steps: int
) -> tuple[int, int]:
    """Append one sentence's derivations. Returns the new totals of derivations and steps."""
    slots, found, made = table_size(size), 0, 1
    clear(lists.seen, slots)
    whole = _add_detour(lists, 0, hypotheses[best].score, NONE, best, best)
    queued = heap.push(lists.queue, 0, whole)
    for _ in range(size * TRIES):
        if found == size or queued == 0:
            break
        index = heap.item_of(lists.queue[0])
        queued = heap.pop(lists.queue, queued)
        length = _follow(hypotheses, lists, index)
        key = _words_hash(problem, hypotheses, lists.path[:length])
        if intern(lists.seen, slots, key, found) == found:
            for step in range(length):
                hypothesis = hypotheses[lists.path[length - 1 - step]]
                lists.steps[steps + step, 0] = hypothesis.edge
                lists.steps[steps + step, 1] = problem.choices[hypothesis.choice].pair
            lists.lengths[done + found], found, steps = length, found + 1, steps + length
        made, queued = _branch(hypotheses, lists, index, made, queued)
    return done + found, steps


@kernel
def translate(problem: Problem, work: Workspace, starts: Array, size: int, lists: Lists) -> None:
    """Fill `lists` for the sentences whose boundaries are at `starts`."""
    done = steps = int64(0)
    for sentence in range(len(starts) - 1):
        best = search(problem, work, starts[sentence] + 1, starts[sentence + 1])
        total, steps = _collect(problem, work.hypotheses, best, size, lists, done, steps)
        lists.sizes[sentence], done = total - done, total
