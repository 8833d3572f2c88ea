"""Stack decoding with cube pruning (Koehn 2004; Huang and Chiang 2007).

Stack n holds hypotheses that cover n source words. Candidates leave the queue in the order of
their estimates, and only then does the language model score them in context. Coverage is the first
gap and a bit mask of the window after it, so time is linear in the length of a sentence.
"""

import numpy as np

from lexmt.arrays import heap
from lexmt.arrays.hashing import clear, intern, mix, table_size
from lexmt.arrays.jit import array_at, float32, inline, int64, kernel, uint32
from lexmt.arrays.sentences import BOUNDARY
from lexmt.engines.builtin.decode.future import future_score, prepare_future
from lexmt.engines.builtin.decode.structures import GAP, MONOTONE, NONE, SWAP, Problem, Workspace
from lexmt.engines.builtin.lm.model import cached_advance

# A phrase is expected to gain this share of what it gained from the context of the last hypothesis.
CARRIED = 0.5
_ODD = 0x2545F4914F6CDD1D


@inline
def orientation(last_start: int, last_end: int, start: int, end: int) -> int:
    return MONOTONE if start == last_end else SWAP if end == last_start else GAP


@inline
def _set_corner(
    problem: Problem, work: Workspace, slot: int, corner: tuple[int, int, int], bonus: float
) -> int:
    """Keep a cube, hypothesis and choice in `slot` of the corners. Returns their entry for the queue.

    Its score has the language model's out of context, and a `bonus` for what the context may add.
    """
    kept = work.corners[uint32(slot)]
    kept.cube, kept.hypothesis, kept.choice = corner
    cube, last = work.cubes[kept.cube], work.hypotheses[kept.hypothesis]
    choice = problem.choices[kept.choice]
    turn = uint32(orientation(last.start, cube.origin, cube.start, cube.end))
    reordering = choice.reordering[turn] + problem.choices[last.choice].reordering[3 + turn]
    kept.score = last.score + cube.jump + reordering
    return heap.entry(kept.score + choice.estimate + float32(bonus) + cube.future, slot)


@inline
def _make_cube(
    problem: Problem,
    work: Workspace,
    first: int,
    stop: int,
    group: np.record,
    index: int,
    cube: np.record,
) -> bool:
    """Pair a coverage group with edge `index`, unless they overlap."""
    edge = problem.edges[index]
    offset, end = edge.position - group.gap, edge.position + edge.length
    length = min(edge.length, 62)  # a longer edge starts at the gap, and spans the whole window
    bits = ((1 << length) - 1) << offset
    if bits & group.mask:
        return False
    gap, mask = (int64(group.gap), group.mask | bits) if offset else (end, group.mask >> length)
    while mask & 1:
        gap, mask = gap + 1, mask >> 1
    cube.gap, cube.mask, cube.end, cube.edge = gap, mask, end, index
    cube.head, cube.origin, cube.group = group.head, group.end, NONE
    cube.start, cube.last_choice = edge.position, edge.last_choice
    cube.jump = -problem.distortion_weight * abs(edge.position - group.end)
    cube.future = future_score(problem, work, stop - first, gap - first, mask, end - first)
    return True


@kernel
def _open_stack(problem: Problem, work: Workspace, first: int, stop: int, covered: int) -> int:
    """Queue the best corner of each cube that leads to this stack. Returns their number."""
    count, limit = 0, problem.distortion_limit
    for length in range(1, min(problem.longest, covered) + 1):
        for number in range(work.stacks[covered - length], work.stacks[covered - length + 1]):
            group = work.groups[number]
            furthest = max(int64(group.gap), problem.reach[group.gap] - length)
            last = min(furthest, group.end + limit, stop - length)
            for start in range(max(group.gap, group.end - limit), last + 1):
                for index in range(problem.edge_starts[start], problem.edge_starts[start + 1]):
                    edge, cube = problem.edges[index], work.cubes[count]
                    if edge.length == length and _make_cube(
                        problem, work, first, stop, group, index, cube
                    ):
                        corner = (count, group.head, edge.first_choice)
                        entry = _set_corner(problem, work, count, corner, problem.context_bonus)
                        count = heap.push(work.queue, count, entry)
    return count


@inline
def _extend(problem: Problem, work: Workspace, corner: np.record, stop: int, index: int) -> None:
    """Make hypothesis `index` from a corner."""
    cube = work.cubes[corner.cube]
    choice, new = problem.choices[corner.choice], work.hypotheses[index]
    total = corner.score + choice.score
    for model in range(len(problem.lm_weights)):
        state, lm_score = int64(work.states[corner.hypothesis, model]), float32(0)
        nodes = array_at(problem.addresses[model], problem.nodes)
        for word in range(choice.first_word, choice.last_word):
            score, state = cached_advance(
                nodes, work.cache, model, state, problem.words[model, word]
            )
            lm_score += score
        if cube.gap == stop:
            lm_score += cached_advance(nodes, work.cache, model, state, BOUNDARY)[0]
        total += problem.lm_weights[model] * lm_score
        work.states[index, model] = state
    new.score, new.start, new.choice = total, cube.start, corner.choice
    new.back, new.cube, new.edge = corner.hypothesis, corner.cube, cube.edge
    new.next = new.recombined = NONE


@kernel
def _fill_stack(problem: Problem, work: Workspace, stop: int, size: int, free: int) -> int:
    """Score the most promising candidates into hypotheses from `free` on. Returns their number."""
    slots, made, floor = size, 0, float32(-np.inf)
    for _ in range(problem.pop_limit):
        if size == 0 or work.queue[0] < heap.entry(floor, 0):
            break
        slot, index = uint32(heap.item_of(work.queue[0])), uint32(free + made)
        corner, new = work.corners[slot], work.hypotheses[index]
        number, hypothesis, choice = corner.cube, corner.hypothesis, corner.choice
        _extend(problem, work, corner, stop, index)
        cube, following = work.cubes[number], work.hypotheses[hypothesis].next
        promise = new.score + cube.future
        if promise >= floor:
            floor = max(floor, promise - float32(problem.beam))
            made = heap.push(work.ranking, made, heap.entry(promise, index))
        if following == NONE:
            size = heap.pop(work.queue, size)
        else:
            fit = new.score - corner.score - problem.choices[choice].estimate
            # A finished translation's score has the end of the sentence in it.
            bonus = float32(CARRIED) * fit * float32(cube.gap != stop)
            entry = _set_corner(problem, work, slot, (number, following, choice), bonus)
            heap.replace(work.queue, size, entry)
        if hypothesis == cube.head and choice + 1 < cube.last_choice:
            untried = (number, hypothesis, choice + 1)
            entry = _set_corner(problem, work, slots, untried, problem.context_bonus)
            size, slots = heap.push(work.queue, size, entry), slots + 1
    return made


@inline
def _state_key(problem: Problem, work: Workspace, group: int, index: int) -> int:
    """Hypotheses with equal keys score every continuation alike."""
    hypothesis = work.hypotheses[index]
    key = int64(group) << 32 | hypothesis.start
    for model in range(len(problem.lm_weights)):
        key = key * _ODD + work.states[index, model]
    for turn in range(3, 6):
        key = key * _ODD + float32(problem.choices[hypothesis.choice].reordering[turn]).view(
            np.int32
        )
    return mix(key, 0)


@kernel
def _close_stack(problem: Problem, work: Workspace, stop: int, size: int, groups: int) -> int:
    """Recombine the new hypotheses, and group the winners by coverage. Returns the next free group."""
    slots = table_size(size)
    clear(work.group_table, slots)
    clear(work.state_table, slots)
    while size:  # best first
        index = uint32(heap.item_of(work.ranking[0]))
        size = heap.pop(work.ranking, size)
        new = work.hypotheses[index]
        cube = work.cubes[new.cube]
        done = cube.gap == stop  # all finished translations are recombined
        if cube.group == NONE:
            key = 0 if done else mix(mix(0, int64(cube.gap) << 32 | cube.end), cube.mask)
            cube.group = intern(work.group_table, slots, key, groups)
        number = uint32(cube.group)
        winner = intern(
            work.state_table, slots, 0 if done else _state_key(problem, work, number, index), index
        )
        if winner != index:
            work.hypotheses[work.hypotheses[winner].tail].recombined = index
        elif number == groups:
            work.groups[number] = cube
            work.groups[number].head = work.groups[number].tail = index
            groups += 1
        else:
            work.hypotheses[work.groups[number].tail].next = index
            work.groups[number].tail = index
        work.hypotheses[winner].tail = index
    return groups


@kernel
def search(problem: Problem, work: Workspace, first: int, stop: int) -> int:
    """Translate the tokens from `first` to `stop`. Returns the best finished hypothesis."""
    prepare_future(problem, work, first, stop)
    empty, group = work.hypotheses[0], work.groups[0]
    empty.score, empty.choice = 0, 0
    for model in range(len(problem.lm_weights)):
        work.states[0, model] = BOUNDARY
    empty.start = empty.back = empty.next = empty.recombined = NONE
    group.mask, group.gap, group.end, group.head = 0, first, first, 0
    work.stacks[0], work.stacks[1], free = 0, 1, int64(1)
    for covered in range(1, stop - first + 1):
        made = _fill_stack(
            problem, work, stop, _open_stack(problem, work, first, stop, covered), free
        )
        work.stacks[covered + 1] = _close_stack(problem, work, stop, made, work.stacks[covered])
        free += made
    return work.groups[work.stacks[stop - first]].head
