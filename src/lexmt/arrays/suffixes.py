"""Suffix arrays, sorted to a fixed depth. Each n-gram of the text is one run of ranks."""

from functools import partial

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.sentences import BOUNDARY
from lexmt.arrays.threads import each, over_ranges, split


def sort_suffixes(tokens: Array, depth: int, threads: int) -> Array:
    """int32 [tokens]: all positions, ordered by the `depth` words that start there.

    A list sorted by k words gives one sorted by k + 1: step back a word, and sort stably by it.
    The last position has nothing after it, so it is always first.
    """
    order = np.arange(len(tokens), dtype=np.int32)
    for _ in range(depth):
        order = _deepen(tokens, order, threads)
    return order


def _deepen(tokens: Array, order: Array, threads: int) -> Array:
    shares = split(len(order), threads)
    words, deeper = np.empty_like(order), np.empty_like(order)
    counts = np.zeros((len(shares), tokens.max() + 1), np.int32)
    each(partial(_count_before, tokens, order, words), zip(shares, counts, strict=True), threads)
    totals = counts.sum(axis=0)
    cursors = (1 + np.cumsum(totals) - totals + np.cumsum(counts, axis=0) - counts).astype(np.int32)
    deeper[0] = len(order) - 1
    each(partial(_distribute, order, words, deeper), zip(shares, cursors, strict=True), threads)
    return deeper


@kernel
def _count_before(
    tokens: Array, order: Array, words: Array, share: tuple[int, int], counts: Array
) -> None:
    for rank in range(*share):
        words[rank] = tokens[order[rank] - 1]
        counts[words[rank]] += order[rank] > 0


@kernel
def _distribute(
    order: Array, words: Array, deeper: Array, share: tuple[int, int], cursors: Array
) -> None:
    for rank in range(*share):
        if order[rank] > 0:
            deeper[cursors[words[rank]]] = order[rank] - 1
            cursors[words[rank]] += 1


def describe(tokens: Array, order: Array, depth: int, threads: int) -> tuple[Array, Array]:
    """Two uint8 [ranks], both at most `depth`: suffix lengths, and longest common prefixes.

    A suffix's length counts its tokens up to and including the next boundary after its first.
    `lcp` counts those that it has in common with the suffix before. A new n-gram of length k
    therefore starts wherever `lcp < k <= suffix_lengths`.
    """
    suffix_lengths, lcp = np.empty((2, len(order)), np.uint8)
    over_ranges(
        lambda a, b: _describe(tokens, order, depth, a, b, suffix_lengths, lcp), len(order), threads
    )
    return suffix_lengths, lcp


def split_ranks(lcp: Array, parts: int) -> list[slice]:
    """Nearly equal shares of the ranks, cut where the first word changes so that no run is cut."""
    fresh = np.append(np.flatnonzero(lcp == 0), len(lcp))
    return [slice(*fresh[np.searchsorted(fresh, bounds)]) for bounds in split(len(lcp), parts)]


@kernel
def _describe(
    tokens: Array,
    order: Array,
    depth: int,
    start: int,
    stop: int,
    suffix_lengths: Array,
    lcp: Array,
) -> None:
    for rank in range(start, stop):
        here, before = order[rank], order[rank - 1]
        length = 1
        while length < depth and here + length < len(tokens):
            length += 1
            if tokens[here + length - 1] == BOUNDARY:
                break
        same = 0
        while rank and same < length and _word(tokens, before + same) == tokens[here + same]:
            same += 1
        suffix_lengths[rank], lcp[rank] = length, same


@inline
def _word(tokens: Array, position: int) -> int:
    return tokens[position] if position < len(tokens) else -1


@inline
def _first_at_least(
    tokens: Array, order: Array, low: int, high: int, offset: int, word: int
) -> int:
    while low < high:
        middle = (low + high) >> 1
        if _word(tokens, order[middle] + offset) < word:
            low = middle + 1
        else:
            high = middle
    return low


def find_spans(tokens: Array, order: Array, depth: int, query: Array) -> Array:
    """int32 [query, depth, 2]: for each start and length - 1, the run of ranks where it occurs.

    The run is (0, 0) where the span does not occur or crosses a boundary.
    """
    runs = np.zeros((len(query), depth, 2), np.int32)
    _find_spans(tokens, order, query, runs)
    return runs


@kernel
def _find_spans(tokens: Array, order: Array, query: Array, runs: Array) -> None:
    for start in range(len(query)):
        low, high = 0, len(order)
        for offset in range(runs.shape[1]):
            word = query[start + offset]
            if word == BOUNDARY:
                break
            low = _first_at_least(tokens, order, low, high, offset, word)
            high = _first_at_least(tokens, order, low, high, offset, word + 1)
            if low == high:
                break
            runs[start, offset, 0], runs[start, offset, 1] = low, high


def occurs(tokens: Array, query: Array, threads: int) -> Array:
    """bool [sentences]: whether each sentence of `query` is a run of whole tokens in the text."""
    depth = 4
    order = sort_suffixes(tokens, depth, threads)
    starts = np.flatnonzero(query == BOUNDARY)
    found = np.zeros(len(starts) - 1, np.bool_)
    over_ranges(
        lambda a, b: _occurs(tokens, order, depth, query, starts[a : b + 1], found[a:b]),
        len(found),
        threads,
    )
    return found


@kernel
def _occurs(
    tokens: Array, order: Array, depth: int, query: Array, starts: Array, found: Array
) -> None:
    for row in range(len(found)):
        first, length = starts[row] + 1, starts[row + 1] - starts[row] - 1
        low, high = 0, len(order)
        for offset in range(min(length, depth)):
            low = _first_at_least(tokens, order, low, high, offset, query[first + offset])
            high = _first_at_least(tokens, order, low, high, offset, query[first + offset] + 1)
        for rank in range(low, high):  # past the sorted depth, compare word by word
            offset = depth
            while offset < length and tokens[order[rank] + offset] == query[first + offset]:
                offset += 1
            if offset >= length:
                found[row] = length > 0
                break
