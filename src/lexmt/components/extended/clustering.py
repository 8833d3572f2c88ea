"""Word classes by the exchange algorithm (Uszkoreit and Brants 2008), from the words on both sides."""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.sentences import Sentences

_CONTEXTS = 3000  # the commonest words, which are told apart as neighbours
_SWEEPS = 6
_TABULATED = 1 << 16  # counts whose x log x is looked up


class Neighbours(NamedTuple):
    starts: Array  # int64 [words + 1], into the others
    contexts: Array  # int64: a neighbour, and which side it is on
    counts: Array  # int64


class Clustering(NamedTuple):
    classes: Array  # int64 [words]
    together: Array  # int32 [contexts, classes]
    totals: Array  # int64 [classes]


def cluster(text: Sentences, size: int) -> Array:
    """int64 [vocabulary]: `size` classes, which predict their words' neighbours as well as they can."""
    order = np.argsort(-np.bincount(text.tokens, minlength=len(text.vocabulary)), kind="stable")
    ranks = np.argsort(order)
    table = _neighbours(ranks[text.tokens], len(ranks))
    classes, together = np.arange(len(ranks)) % size, np.zeros((2 * _CONTEXTS + 2, size), np.int32)
    np.add.at(together, (table.contexts, classes[ragged.row_of(table.starts)]), table.counts)
    state = Clustering(classes, together, together.sum(axis=0))
    numbers = np.arange(_TABULATED)
    known = numbers * np.log(np.maximum(numbers, 1))
    for _ in range(_SWEEPS):
        _exchange(table, state, known, np.empty(size))
    return classes[ranks]


def _neighbours(tokens: Array, words: int) -> Neighbours:
    """Words are numbered from the commonest."""
    contexts = 2 * np.minimum(tokens, _CONTEXTS)
    left, right = tokens[1:] << 32 | contexts[:-1], tokens[:-1] << 32 | contexts[1:] + 1
    keys, counts = np.unique(np.concatenate([left, right]), return_counts=True)
    starts = ragged.starts_of(np.bincount(keys >> 32, minlength=words))
    return Neighbours(starts, keys & 0xFFFFFFFF, counts)


@inline
def _growth(known: Array, count: int, more: int) -> float:
    """Of x log x."""
    if count + more < len(known):
        return known[count + more] - known[count]
    return (count + more) * np.log(count + more) - count * np.log(max(count, 1))


@inline
def _count_in(table: Neighbours, state: Clustering, word: int, sign: int) -> int:
    """Add a word's counts to its class, or take them out. Returns their sum."""
    total = 0
    for at in range(table.starts[word], table.starts[word + 1]):
        state.together[table.contexts[at], state.classes[word]] += sign * table.counts[at]
        total += table.counts[at]
    state.totals[state.classes[word]] += sign * total
    return total


@kernel
def _exchange(table: Neighbours, state: Clustering, known: Array, gains: Array) -> None:
    """Move each word to the class that makes the text likeliest. gains: float64 [classes]."""
    for word in range(len(state.classes)):
        total = _count_in(table, state, word, -1)
        for other in range(len(gains)):
            gains[other] = -_growth(known, state.totals[other], total)
        for at in range(table.starts[word], table.starts[word + 1]):
            row, count = state.together[table.contexts[at]], table.counts[at]
            for other in range(len(gains)):
                gains[other] += _growth(known, row[other], count)
        for other in range(len(gains)):
            if gains[other] > gains[state.classes[word]]:
                state.classes[word] = other
        _count_in(table, state, word, 1)
