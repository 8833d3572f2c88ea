"""Collapsed Gibbs sampling of one alignment direction (Östling and Tiedemann 2016).

Each target token links to one source token or to none. A link's probability is the product of a
lexical term with a sparse Dirichlet prior (IBM model 1), two jumps (HMM), a fertility ratio, and a
reward for agreeing with the other direction.

A sweep visits the tokens of one target word after another. That word's lexical counts fit in one
dense row, which is filled and cleared again, so no draw has to search a table of word pairs.

Blocks of sentences are swept side by side. Each sees the other blocks' links as they were before the
sweep (Newman et al. 2009), so the result does not depend on which runs first.
"""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.hashing import mix
from lexmt.arrays.jit import float32, inline, int64, kernel, prefetch, uint32, uint64
from lexmt.arrays.sentences import BOUNDARY

NULL, EDGE = -1, -2  # links of a token that has none, and of a boundary
FERTILITIES = 8  # higher ones count as the last
_AHEAD = 6  # occurrences fetched into the cache early

OCCURRENCE = np.dtype(
    [
        ("position", np.int32),  # in the target text
        ("first", np.int32),  # of the source sentence's first token
        ("length", np.int16),  # of the source sentence
        ("offset", np.int16),  # within the target sentence
    ]
)


class Direction(NamedTuple):
    """What never changes."""

    source: Array  # int32 [source tokens]
    occurrences: Array  # OCCURRENCE [target words], grouped by block and then by word
    starts: Array  # int64 [blocks, target vocabulary + 1], into occurrences


class Counts(NamedTuple):
    """For each target word, the source words that it is linked to. BOUNDARY stands for NULL."""

    starts: Array  # int64 [target vocabulary + 1], into the next two
    words: Array  # int32
    counts: Array  # float32


class Chain(NamedTuple):
    """One sampler's state. Each block has its own copy of the fields that go by vocabulary."""

    links: Array  # int16 [target tokens]: offsets in the source sentence
    linked: Array  # int32 [occurrences]: the source word of each link
    fertility: Array  # int16 [source tokens]
    gain: Array  # float32 [source tokens]: what one more link does to the fertility term
    jumps: Array  # float32 [2 * reach + 1]: probability of a jump, from -reach
    totals: Array  # float64 [source vocabulary]: links, and the prior's mass
    lexical: Array  # float32 [source vocabulary, 2]: the current row with alpha, and 1 / totals
    fertility_counts: Array  # float32 [source vocabulary, FERTILITIES], with their prior
    cumulative: Array  # float32 [reach + 1]: scratch


class Phase(NamedTuple):
    alpha: float  # the lexical prior
    null: float  # the weight of no link
    agreement: float  # the factor for a link that the other direction has too
    use_fertility: bool


@inline
def _uniform(seed: int, index: int) -> float:
    return float32(mix(seed, index) & 0xFFFFFF) * float32(1 / 0x1000000)


@kernel
def start_randomly(direction: Direction, chain: Chain, seed: int) -> None:
    for index in range(len(direction.occurrences)):
        at = direction.occurrences[index]
        link = int(_uniform(seed, index) * (at.length + 1)) - 1
        _attach(direction.source, chain, index, at, min(link, at.length - 1), False)


@inline
def _count(chain: Chain, word: int, change: int) -> None:
    chain.totals[word] += change
    chain.lexical[word, 1] = float32(1) / float32(chain.totals[word])


@inline
def _gain(counts: Array, word: int, fertility: int) -> float:
    """P(fertility + 1) / P(fertility), from counts that leave this token out."""
    if fertility >= FERTILITIES - 1:
        return float32(0.01)
    return counts[word, fertility + 1] / max(counts[word, fertility] - float32(1), float32(1e-4))


@inline
def _change_fertility(chain: Chain, position: int, word: int, change: int, use: bool) -> None:
    old = chain.fertility[position]
    chain.fertility[position] = old + change
    if use:
        chain.fertility_counts[word, min(old, FERTILITIES - 1)] -= 1
        chain.fertility_counts[word, min(old + change, FERTILITIES - 1)] += 1
        chain.gain[position] = _gain(chain.fertility_counts, word, old + change)


@inline
def _attach(source: Array, chain: Chain, index: int, at: np.record, link: int, use: bool) -> int:
    word = BOUNDARY if link == NULL else source[at.first + link]
    chain.links[at.position], chain.linked[index] = link, word
    _count(chain, word, 1)
    if link != NULL:
        _change_fertility(chain, at.first + link, word, 1, use)
    return word


@inline
def _detach(chain: Chain, index: int, at: np.record, use: bool) -> int:
    link, word = chain.links[at.position], chain.linked[index]
    _count(chain, word, -1)
    if link != NULL:
        _change_fertility(chain, at.first + link, word, -1, use)
    return word


@inline
def _neighbour(links: Array, position: int, step: int, edge: int) -> int:
    """The nearest link in one direction, or `edge` at the end of the sentence."""
    position += step
    while links[position] == NULL:
        position += step
    return edge if links[position] == EDGE else links[position]


@inline
def _draw(
    source: Array, chain: Chain, other: Array, at: np.record, phase: Phase, uniform: float
) -> int:
    reach = len(chain.jumps) // 2
    before = _neighbour(chain.links, at.position, -1, -1)
    after = _neighbour(chain.links, at.position, 1, at.length)
    total, reward = float32(0), float32(phase.agreement)
    first, into, out_of = uint64(at.first), uint64(reach - before), uint64(reach + after)
    for i in range(uint64(at.length)):  # unsigned indices need no check for wrapping round
        word = uint32(source[first + i])
        weight = chain.lexical[word, 0] * chain.lexical[word, 1] * chain.gain[first + i]
        weight *= chain.jumps[into + i] * chain.jumps[out_of - i]
        total += weight * (reward if other[first + i] == at.offset else float32(1))
        chain.cumulative[i] = total
    null = chain.lexical[BOUNDARY, 0] * chain.lexical[BOUNDARY, 1] * float32(phase.null)
    target = uniform * (total + null * chain.jumps[reach + after - before])
    link = 0
    for i in range(uint64(at.length)):
        link += chain.cumulative[i] <= target
    return NULL if link == at.length else link


@inline
def _note(found: Counts, row: Array, size: int, word: int, count: float) -> int:
    if row[word] == 0:
        found.words[size] = word
        size += 1
    row[word] += count
    return size


@kernel
def count_links(starts: Array, linked: Array, prior: Counts, row: Array, found: Counts) -> None:
    """Set `found` to the prior's counts and the links'. row: float32 [source vocabulary], zeros."""
    size = 0
    for word in range(len(prior.starts) - 1):
        for at in range(prior.starts[word], prior.starts[word + 1]):
            size = _note(found, row, size, prior.words[at], prior.counts[at])
        for block in range(len(starts)):
            for index in range(starts[block, word], starts[block, word + 1]):
                size = _note(found, row, size, linked[index], float32(1))
        for at in range(found.starts[word], size):
            found.counts[at], row[found.words[at]] = row[found.words[at]], 0
        found.starts[word + 1] = size


@kernel
def sweep(
    direction: Direction,
    block: int,
    counts: Counts,
    chain: Chain,
    other: Array,
    phase: Phase,
    seed: int,
) -> None:
    """Draw a block's links again. other: int16 [source tokens], the other direction's links."""
    source, occurrences, alpha = direction.source, direction.occurrences, float32(phase.alpha)
    starts = direction.starts[block]
    for word in range(len(starts) - 1):
        if starts[word] == starts[word + 1]:
            continue
        for cell in range(counts.starts[word], counts.starts[word + 1]):
            chain.lexical[counts.words[cell], 0] = alpha + counts.counts[cell]
        for index in range(starts[word], starts[word + 1]):
            soon = occurrences[min(index + _AHEAD, len(occurrences) - 1)]
            prefetch(chain.links, soon.position)
            for ahead in (int64(soon.first), soon.first + soon.length):
                prefetch(source, ahead)
                prefetch(chain.gain, ahead)
                prefetch(chain.fertility, ahead)
                prefetch(other, ahead)
            at = occurrences[index]
            old = _detach(chain, index, at, phase.use_fertility)
            chain.lexical[old, 0] = max(chain.lexical[old, 0] - float32(1), alpha)
            link = _draw(source, chain, other, at, phase, _uniform(seed, index))
            chain.lexical[_attach(source, chain, index, at, link, phase.use_fertility), 0] += 1
        for cell in range(counts.starts[word], counts.starts[word + 1]):
            chain.lexical[counts.words[cell], 0] = alpha
        for index in range(starts[word], starts[word + 1]):
            chain.lexical[chain.linked[index], 0] = alpha


@kernel
def count_jumps(links: Array, source_lengths: Array, counts: Array) -> None:
    """Add each jump between linked tokens, from before a sentence to after it, to counts."""
    reach, sentence, before = len(counts) // 2, 0, -1
    for link in links[1:]:
        if link == EDGE:
            counts[reach + source_lengths[sentence] - before] += 1
            sentence, before = sentence + 1, -1
        elif link != NULL:
            counts[reach + link - before] += 1
            before = link


@kernel
def count_fertilities(source: Array, fertility: Array, counts: Array) -> None:
    for position in range(len(source)):
        counts[source[position], min(fertility[position], FERTILITIES - 1)] += 1


@kernel
def set_gains(source: Array, chain: Chain) -> None:
    for position in range(len(source)):
        word, fertility = source[position], chain.fertility[position]
        chain.gain[position] = _gain(chain.fertility_counts, word, fertility)
