"""An aligned corpus, with all that is needed to score a phrase pair from its occurrences alone."""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.sentences import BOUNDARY
from lexmt.arrays.suffixes import describe, find_spans, sort_suffixes, split_ranks
from lexmt.arrays.threads import each, imap, over_ranges
from lexmt.engines.builtin.align.links import Bitext, Links


class Side(NamedTuple):
    """One language. The boundaries of a sentence pair are linked to each other."""

    tokens: Array  # int32 [tokens]
    link_starts: Array  # int32 [tokens + 1], into links
    links: Array  # int32: positions on the other side, ascending for each token
    lexical: Array  # float32 [tokens]: mean w(token | linked word), or w(token | NULL)


class AlignedCorpus(NamedTuple):
    source: Side
    target: Side
    suffixes: Array  # int32 [source tokens], sorted to the longest phrase
    target_counts: Array  # int32 [target tokens, longest phrase]: extractions of each span's words

    @property
    def max_length(self) -> int:
        return self.target_counts.shape[1]


def index_corpus(bitext: Bitext, links: Links, max_length: int, threads: int = 1) -> AlignedCorpus:
    rows = ragged.row_of(links.starts)
    ends = [_link_ends(side.starts, rows, links.pairs[:, n]) for n, side in enumerate(bitext)]
    tokens = [side.tokens for side in bitext]
    source, target = imap(
        lambda n: _side(tokens[n], tokens[1 - n], ends[n], ends[1 - n]), (0, 1), threads
    )
    order = sort_suffixes(target.tokens, max_length, threads)
    _, lcp = describe(target.tokens, order, max_length, threads)
    counts = np.zeros((len(order), max_length), np.int32)
    over_ranges(lambda a, b: _count_sources(target, source, a, b, counts), len(order), threads)
    each(_pool, [(order[s], lcp[s], counts) for s in split_ranks(lcp, threads)], threads)
    return AlignedCorpus(source, target, sort_suffixes(source.tokens, max_length, threads), counts)


def longest_runs(corpus: AlignedCorpus, tokens: Array, most: int, least: int = 1) -> Array:
    """[tokens]: how many from each on, up to `most`, the source side has as a run at `least` so often."""
    ranks = find_spans(corpus.source.tokens, corpus.suffixes, min(most, corpus.max_length), tokens)
    return (ranks[:, :, 1] - ranks[:, :, 0] >= least).sum(axis=1)


def _link_ends(starts: Array, rows: Array, offsets: Array) -> Array:
    return np.concatenate([starts, starts[rows] + 1 + offsets])


def _side(tokens: Array, other_tokens: Array, here: Array, there: Array) -> Side:
    """`here` and `there` are the two ends of every link."""
    both = np.sort(here << 32 | there)
    both = both[np.diff(both, prepend=-1) > 0]
    here, there = (both >> 32).astype(np.int32), both.astype(np.int32)
    sizes = np.bincount(here, minlength=len(tokens))
    lexical = _lexical_weights(tokens, other_tokens, here, there, sizes)
    return Side(tokens, ragged.starts_of(sizes).astype(np.int32), there, lexical)


def _lexical_weights(
    tokens: Array, other_tokens: Array, here: Array, there: Array, sizes: Array
) -> Array:
    """Koehn, Och and Marcu's (2003) lexical weight of a phrase is the product of these."""
    inner = tokens[here] != BOUNDARY
    loose = np.flatnonzero(sizes == 0)
    positions = np.concatenate([here[inner], loose])
    given = np.concatenate([other_tokens[there[inner]], np.full(len(loose), BOUNDARY)])  # NULL
    _, pair, together = np.unique(
        given << 32 | tokens[positions], return_inverse=True, return_counts=True
    )
    loose_there = other_tokens[np.bincount(there, minlength=len(other_tokens)) == 0]
    totals = np.bincount(np.concatenate([given, loose_there]))
    weights = np.maximum(np.round(together[pair] / totals[given], 7), 1e-7)  # as Moses stores them
    return (np.bincount(positions, weights, len(tokens)) / np.maximum(sizes, 1)).astype(np.float32)


@inline
def is_linked(side: Side, position: int) -> bool:
    return side.link_starts[position] < side.link_starts[position + 1]


@inline
def project(side: Side, other: Side, start: int, length: int, limit: int) -> tuple[int, int]:
    """The tightest span of `other` that is consistent with a span of `side`, as start and stop.

    It is empty if there is none of at most `limit` words.
    """
    low, high = len(other.tokens), 0
    for link in range(side.link_starts[start], side.link_starts[start + length]):
        low, high = min(low, side.links[link]), max(high, side.links[link] + 1)
    if high == 0 or high - low > limit:
        return 0, 0
    for link in range(other.link_starts[low], other.link_starts[high]):
        if not start <= other.links[link] < start + length:
            return 0, 0
    return low, high


@inline
def widest(other: Side, low: int, high: int, limit: int) -> tuple[int, int]:
    """How far a span can grow over unlinked words, on each side alone."""
    first, last = low, high
    while high - first < limit and not is_linked(other, first - 1):
        first -= 1
    while last - low < limit and not is_linked(other, last):
        last += 1
    return first, last


@inline
def count_counterparts(side: Side, other: Side, start: int, length: int, limit: int) -> int:
    """How many spans of `other` make a phrase pair with this span."""
    low, high = project(side, other, start, length, limit)
    if low == high:
        return 0
    first, last = widest(other, low, high, limit)
    count = 0
    for begin in range(first, low + 1):
        count += min(last, begin + limit) - high + 1
    return count


@kernel
def _count_sources(target: Side, source: Side, start: int, stop: int, counts: Array) -> None:
    limit = counts.shape[1]
    for position in range(start, stop):
        for length in range(1, limit + 1):
            if target.tokens[position + length - 1] == BOUNDARY:
                break
            counts[position, length - 1] = count_counterparts(
                target, source, position, length, limit
            )


@kernel
def _pool(order: Array, lcp: Array, counts: Array) -> None:
    """Give every occurrence of an n-gram the total of all its occurrences."""
    for column in range(counts.shape[1]):
        first = 0
        for rank in range(1, len(order) + 1):
            if rank == len(order) or lcp[rank] <= column:
                if rank - first > 1:
                    total = 0
                    for position in order[first:rank]:
                        total += counts[position, column]
                    for position in order[first:rank]:
                        counts[position, column] = total
                first = rank
