"""A back-off n-gram model as a trie in one array, and its queries.

Nodes are sorted by order, then by their words, so a node's children are adjacent and node `w`
is the unigram of word `w`. The boundary's node is `<s>` as a context and `</s>` as a word.
A state is one integer: the node of the longest context that can still matter.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import float32, inline, int64, kernel, prefetch
from lexmt.arrays.sentences import BOUNDARY, Sentences, ids_of, look_up

ARPA_RESERVED = ["</s>", "<unk>"]  # how that format spells the reserved words
NO_CONTEXT = -1
NODE = np.dtype(
    [
        ("word", np.int32),
        ("children", np.int32),  # the first child; the next node's is one past the last
        ("suffix", np.int32),  # the n-gram without its first word, or NO_CONTEXT
        ("probability", np.float32),  # log10
        ("backoff", np.float32),  # log10
    ]
)
CACHED = np.dtype([("key", np.int64), ("score", np.float32), ("state", np.int32)])
_SLOTS = 1 << 13  # few enough to stay in the processor's cache


class LanguageModel(NamedTuple):
    nodes: Array  # NODE [n-grams + 1]; the last only closes the children of the one before
    levels: Array  # int64 [order + 1]: n-grams of length k are nodes levels[k - 1] to levels[k]
    vocabulary: list[str]


class WordModel:
    """A language model that is asked about lower-cased words."""

    def __init__(self, lm: LanguageModel) -> None:
        self.lm = lm

    @cached_property
    def _ids(self) -> dict[str, int]:
        return ids_of(self.lm.vocabulary)

    def ids(self, words: Sequence[str]) -> Array:
        """int32 [words]: as the model numbers them."""
        return look_up(words, self._ids)


@inline
def find_child(nodes: Array, parent: int, word: int) -> int:
    """The node that extends `parent` by `word`, or -1."""
    low = nodes[parent].children
    count = nodes[parent + 1].children - low
    if count == 0:
        return -1
    while count > 1:
        half = count >> 1
        low += half * (nodes[low + half].word <= word)
        count -= half
    return low if nodes[low].word == word else -1


@inline
def longest_match(nodes: Array, state: int, word: int) -> tuple[float, int]:
    """The back-off paid, and the node of the longest n-gram that ends the context with `word`."""
    paid = float32(0)
    while state != NO_CONTEXT:
        child = find_child(nodes, state, word)
        if child >= 0:
            return paid, child
        paid += nodes[state].backoff
        state = nodes[state].suffix
    return paid, word


@inline
def advance(nodes: Array, state: int, word: int) -> tuple[float, int]:
    """log10 p(word | state), and the state that follows."""
    paid, node = longest_match(nodes, state, word)
    paid += nodes[node].probability
    while (
        node != NO_CONTEXT
        and nodes[node].children == nodes[node + 1].children
        and nodes[node].backoff == 0
    ):
        node = nodes[node].suffix
    if node != NO_CONTEXT:  # where the next query will look
        prefetch(nodes, nodes[node].children)
        prefetch(nodes, nodes[node].suffix)
    return paid, node


def new_cache(models: int) -> Array:
    """CACHED [models, slots], for recent queries."""
    return np.full((models, 2 * _SLOTS), -1, np.int64).view(CACHED)


@inline
def cached_advance(
    nodes: Array, cache: Array, model: int, state: int, word: int
) -> tuple[float, int]:
    key = int64(state + 1) << 32 | word
    slot = cache[model, (key * 0x2545F4914F6CDD1D >> 40) & (_SLOTS - 1)]
    if slot.key != key:
        slot.key = key
        slot.score, slot.state = advance(nodes, state, word)
    return slot.score, slot.state


def score_rows(nodes: Array, state: int, words: Array, starts: Array) -> Array:
    """[rows]: the log10 probability of each row of words after `state`."""
    scores = np.empty(len(starts) - 1)
    _score_rows(nodes, new_cache(1), state, words, starts, scores)
    return scores


@kernel
def _score_rows(
    nodes: Array, cache: Array, state: int, words: Array, starts: Array, scores: Array
) -> None:
    for row in range(len(scores)):
        total, current = 0.0, state
        for at in range(starts[row], starts[row + 1]):
            score, current = cached_advance(nodes, cache, 0, current, words[at])
            total += score
        scores[row] = total


def cross_entropy(model: LanguageModel, text: Sentences) -> Array:
    """[sentences]: in bits per token, where the end of a sentence counts as a token."""
    words = text.tokens_in(ids_of(model.vocabulary))
    scores = score_rows(model.nodes, BOUNDARY, words, text.starts + 1)
    return -scores * np.log2(10) / (text.lengths + 1)
