"""The arrays that the search reads and writes."""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.hashing import new_table
from lexmt.engines.builtin.lm.model import new_cache
from lexmt.engines.builtin.phrases.pairs import ORIENTATIONS

# A feature vector starts with these, and goes on with the phrases' own scores.
DECODER_FEATURES = (
    *(f"{side}_{kind}" for side in ("previous", "next") for kind in ("monotone", "swap", "gap")),
    "distortion",
    "lm",
    "words",
    "phrases",
)
DISTORTION, LM, WORDS, PHRASES, FIRST_SCORE = range(ORIENTATIONS, ORIENTATIONS + 5)
MONOTONE, SWAP, GAP = range(3)
NONE = -1
LN10 = float(np.log(10))

# A pair with the weights applied. Choice 0 is the empty one that a sentence starts from.
CHOICE = np.dtype(
    [
        ("score", np.float32),  # of the features that need no context
        ("estimate", np.float32),  # the same, with the language model's score out of context
        ("first_word", np.uint32),
        ("last_word", np.uint32),  # exclusive
        ("pair", np.int32),
        ("reordering", np.float32, (ORIENTATIONS,)),
    ]
)
EDGE = np.dtype(
    [
        ("position", np.int32),
        ("length", np.int32),
        ("first_choice", np.int32),  # best first
        ("last_choice", np.int32),  # exclusive
    ]
)
HYPOTHESIS = np.dtype(
    [
        ("score", np.float32),
        ("start", np.int32),  # position of the last source phrase
        ("choice", np.uint32),
        ("back", np.int32),
        ("cube", np.uint32),  # the one that made it
        ("edge", np.int32),
        ("next", np.int32),  # the next best in its coverage group
        ("recombined", np.int32),  # the next best of those that were recombined with it
        ("tail", np.int32),  # the last of those
    ]
)
# A coverage group holds the hypotheses of one stack that have the same coverage and end position.
# A cube pairs such a group with an edge, and describes the group that their products belong to.
COVERAGE_GROUP = np.dtype(
    [
        ("mask", np.int64),  # bit k is set if position gap + k is covered
        ("gap", np.int32),  # the first position that is not covered
        ("end", np.int32),  # the position after the last source phrase
        ("future", np.float32),  # the best score that the rest of the sentence is expected to add
        ("jump", np.float32),  # a cube's weighted distortion
        ("head", np.int32),  # the best hypothesis (of a cube: that of its source group)
        ("tail", np.int32),
        ("origin", np.int32),  # a cube's source coverage group's end
        ("edge", np.uint32),  # a cube's
        ("start", np.int32),  # that edge's position
        ("last_choice", np.int32),  # and the end of its choices
        ("group", np.int32),  # of a cube's products, once that is known
    ]
)
CORNER = np.dtype(
    [
        ("cube", np.uint32),
        ("hypothesis", np.uint32),
        ("choice", np.uint32),
        ("score", np.float32),  # the hypothesis's, with the distortion and reordering of this step
    ]
)


class Problem(NamedTuple):
    """A text's options under one set of weights. Positions are indices into the text's tokens."""

    nodes: Array  # those of the first language model
    addresses: Array  # int64 [language models]: of each one's nodes
    words: Array  # int32 [language models, words]: the pairs' target words, as each numbers them
    surface: Array  # int32: the same words as the pairs number them, so unknown ones differ
    choices: Array  # CHOICE
    edges: Array  # EDGE, by position and then length
    edge_starts: Array  # int64 [tokens + 1]: the edges that start at each position
    reach: Array  # int64 [tokens]: while a position is the first gap, no phrase ends past this
    longest: int  # edge
    thickest: int  # the most edges that share a span
    lm_weights: Array  # float32 [language models]: for log10 probabilities
    context_bonus: float  # what a phrase is expected to gain from a context that it is yet to have
    distortion_weight: float
    distortion_limit: int
    pop_limit: int
    beam: float  # hypotheses further than this below a stack's best are dropped


class Workspace(NamedTuple):
    """One thread's memory, reused for each sentence."""

    hypotheses: Array  # HYPOTHESIS [words * pop limit + 1]
    states: Array  # int32 [hypotheses, language models]
    groups: Array  # COVERAGE_GROUP, as many
    stacks: Array  # int64 [words + 2]: the coverage groups of each count of covered words
    cubes: Array  # COVERAGE_GROUP: those of the current stack
    corners: Array  # CORNER: the items of the queue
    queue: Array  # int64 heap
    ranking: Array  # int64 heap of the current stack's hypotheses
    group_table: Array
    state_table: Array
    span_future: Array  # float32 [words, distortion limit + 1]: by start and length
    tail_future: Array  # float32 [words + 1]: from each start to the end
    cache: Array  # CACHED [language models, slots]: recent queries


def new_workspace(problem: Problem, words: int) -> Workspace:
    """For sentences of up to `words` words. Most of it is never touched, so it costs no memory."""
    pops, window = problem.pop_limit, problem.distortion_limit + 1
    cubes = pops * window * problem.longest * problem.thickest
    return Workspace(
        hypotheses=np.empty(words * pops + 1, HYPOTHESIS),
        states=np.empty((words * pops + 1, len(problem.addresses)), np.int32),
        groups=np.empty(words * pops + 1, COVERAGE_GROUP),
        stacks=np.empty(words + 2, np.int64),
        cubes=np.empty(cubes, COVERAGE_GROUP),
        corners=np.empty(cubes + 2 * pops, CORNER),
        queue=np.empty(cubes + 2 * pops + 1, np.int64),
        ranking=np.empty(pops + 1, np.int64),
        group_table=new_table(pops),
        state_table=new_table(pops),
        span_future=np.empty((words + 1, window), np.float32),
        tail_future=np.empty(words + 1, np.float32),
        cache=new_cache(len(problem.addresses)),
    )
