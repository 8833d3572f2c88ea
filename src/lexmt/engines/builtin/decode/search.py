"""Stack decoding with cube pruning (Koehn 2004; Huang and Chiang 2007).

Stack n holds hypotheses that cover n source words. Candidates leave the queue in the order of
their estimates, and only then does the language model score them in context. Coverage is the first
gap and a bit mask of the window after it, so time is linear in the length of a sentence.
"""

import numpy as np

from lexmt.arrays import heap
from lexmt.arrays.hashing import clear, intern, mix, table_size
from lexmt.arrays.jit import array_at, float32, inline, int64, kernel
from lexmt.arrays.sentences import BOUNDARY
from lexmt.engines.builtin.decode.future import future_score, prepare_future
from lexmt.engines.builtin.decode.structures import GAP, MONOTONE, NONE, SWAP, Problem, Workspace
from lexmt.engines.builtin.lm.model import cached_advance

# A phrase is expected to gain this share of what it gained from the context of the last hypothesis.
CARRIED = 0.5


@inline
def orientation(last_start: int, last_end: int, start: int, end: int) -> int:
    return MONOTONE if start == last_end else SWAP if end == last_start else GAP


@inline
def _before_words(problem: Problem, cube: np.record, last: np.record, choice: np.record) -> float:
    """The score of `last`, with what moving on to `choice` costs in distortion and reordering."""
    start = problem.edges[cube.edge].position
    turn = orientation(last.start, cube.origin, start, cube.end)
    reordering = choice.reordering[turn] + problem.choices[last.choice].reordering[3 + turn]
    return last.score + cube.jump + reordering


@inline
def _estimate(problem: Problem, work: Workspace, cube: int, hypothesis: int, choice: int) -> float:
    """A candidate's score, with the language model's out of context."""
    option = problem.choices[choice]
    return option.estimate + _before_words(
        problem, work.cubes[cube], work.hypotheses[hypothesis], option
    )


@inline
def _enqueue(
    problem: Problem,
    work: Workspace,
    size: int,
    slot: int,
    corner: tuple[int, int, int],
    bonus: float,
) -> int:
    """Queue a cube, hypothesis and choice in `slot` of the corners. Returns the queue's size."""
    cube, hypothesis, choice = corner
    kept = work.corners[slot]
    kept.cube, kept.hypothesis, kept.choice = cube, hypothesis, choice
    promise = _estimate(problem, work, cube, hypothesis, choice) + bonus + work.cubes[cube].future
    return heap.push(work.queue, size, heap.entry(promise, slot))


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
    cube.head, cube.origin = group.head, group.end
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
                        count = _enqueue(problem, work, count, count, corner, problem.context_bonus)
    return count


@inline
def _extend(problem: Problem, work: Workspace, corner: np.record, stop: int, index: int) -> None:
    """Make hypothesis `index` from a corner."""
    cube, last = work.cubes[corner.cube], work.hypotheses[corner.hypothesis]
    choice, new = problem.choices[corner.choice], work.hypotheses[index]
    new.score = _before_words(problem, cube, last, choice) + choice.score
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
        new.score += problem.lm_weights[model] * lm_score
        work.states[index, model] = state
    new.start, new.choice = problem.edges[cube.edge].position, corner.choice
    new.back, new.cube, new.edge = corner.hypothesis, corner.cube, cube.edge
    new.next = new.recombined = NONE


@kernel
def _fill_stack(problem: Problem, work: Workspace, stop: int, size: int, free: int) -> int:
    """Score the most promising candidates into hypotheses from `free` on. Returns their number."""
    slots, made, floor = size, 0, float32(-np.inf)
    for _ in range(problem.pop_limit):
        if size == 0 or work.queue[0] < heap.entry(floor, 0):
            break
        slot = heap.item_of(work.queue[0])
        size = heap.pop(work.queue, size)
        corner, new = work.corners[slot], work.hypotheses[free + made]
        cube, hypothesis, choice = corner.cube, corner.hypothesis, corner.choice
        _extend(problem, work, corner, stop, free + made)
        promise = new.score + work.cubes[cube].future
        if promise >= floor:
            floor = max(floor, float32(promise - problem.beam))
            made = heap.push(work.ranking, made, heap.entry(promise, free + made))
        box, following = work.cubes[cube], work.hypotheses[hypothesis].next
        if following != NONE:
            fit = new.score - _estimate(problem, work, cube, hypothesis, choice)
            if box.gap == stop:
                fit = 0  # it has the end of the sentence in it
            size = _enqueue(problem, work, size, slot, (cube, following, choice), CARRIED * fit)
        if hypothesis == box.head and choice + 1 < problem.edges[box.edge].last_choice:
            untried = (cube, hypothesis, choice + 1)
            size = _enqueue(problem, work, size, slots, untried, problem.context_bonus)
            slots += 1
    return made


@inline
def _state_key(problem: Problem, work: Workspace, group: int, index: int) -> int:
    """Hypotheses with equal keys score every continuation alike."""
    hypothesis = work.hypotheses[index]
    key = mix(0, int64(group) << 32 | hypothesis.start)
    for model in range(len(problem.lm_weights)):
        key = mix(key, work.states[index, model])
    for turn in range(3, 6):
        key += float32(problem.choices[hypothesis.choice].reordering[turn]).view(np.int32)
        key *= 0x2545F4914F6CDD1D
    return mix(key, 0)


@kernel
def _close_stack(problem: Problem, work: Workspace, stop: int, size: int, groups: int) -> int:
    """Recombine the new hypotheses, and group the winners by coverage. Returns the next free group."""
    slots = table_size(size)
    clear(work.group_table, slots)
    clear(work.state_table, slots)
    while size:  # best first
        index = heap.item_of(work.ranking[0])
        size = heap.pop(work.ranking, size)
        new = work.hypotheses[index]
        cube = work.cubes[new.cube]
        done = cube.gap == stop  # all finished translations are recombined
        key = 0 if done else mix(mix(0, int64(cube.gap) << 32 | cube.end), cube.mask)
        number = intern(work.group_table, slots, key, groups)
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
