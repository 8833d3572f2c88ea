"""An aligned corpus, with all that is needed to score a phrase pair from its occurrences alone."""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.hashing import mix, table_of
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.sentences import BOUNDARY
from lexmt.arrays.suffixes import describe, find_spans, sort_suffixes, split_ranks
from lexmt.arrays.threads import both, imap, over_ranges, split
from lexmt.engines.builtin.align.links import Bitext, Links

MANY = 255  # extractions, which is all that a byte can count
_BLOCK = 1 << 20  # links that are sorted together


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
    target_counts: Array  # uint8 [target tokens, longest phrase]: extractions of each span's words
    many_counts: Array  # a hash table from `phrase_hash` to those counts that are `MANY` or more

    @property
    def max_length(self) -> int:
        return self.target_counts.shape[1]


def index_corpus(bitext: Bitext, links: Links, max_length: int, threads: int = 1) -> AlignedCorpus:
    source, target = (
        Side(
            side.tokens, *_linked(bitext, links, n, threads), np.empty(len(side.tokens), np.float32)
        )
        for n, side in enumerate(bitext)
    )
    suffixes, order = (sort_suffixes(side.tokens, max_length, threads) for side in bitext)
    both(lambda: _weigh(source, target, suffixes), lambda: _weigh(target, source, order), threads)
    return AlignedCorpus(
        source, target, suffixes, *_count_targets(target, source, order, max_length, threads)
    )


def _count_targets(
    target: Side, source: Side, order: Array, max_length: int, threads: int
) -> tuple[Array, Array]:
    _, lcp = describe(target.tokens, order, max_length, threads)
    counts = np.zeros((len(order), max_length), np.uint8)
    over_ranges(lambda a, b: _count_sources(target, source, a, b, counts), len(order), threads)
    most = counts.sum(dtype=np.int64) // MANY

    def pool(ranks: slice) -> Array:
        many = np.empty((most, 3), np.int64)
        return many[: _pool(order[ranks], lcp[ranks], counts, many)].copy()

    many = np.concatenate(list(imap(pool, split_ranks(lcp, threads), threads)))
    return counts, table_of_counts(target.tokens, many)


def table_of_counts(tokens: Array, spans: Array) -> Array:
    """`many_counts`, from int64 [spans, 3]: position, length and count."""
    hashes = np.empty(len(spans), np.int64)
    _hash_spans(tokens, spans, hashes)
    keys, firsts = np.unique(hashes, return_index=True)
    return table_of(keys, spans[firsts, 2])


def longest_runs(corpus: AlignedCorpus, tokens: Array, most: int, least: int = 1) -> Array:
    """[tokens]: how many from each on, up to `most`, the source side has as a run at `least` so often."""
    ranks = find_spans(corpus.source.tokens, corpus.suffixes, min(most, corpus.max_length), tokens)
    return (ranks[:, :, 1] - ranks[:, :, 0] >= least).sum(axis=1)


def _linked(bitext: Bitext, links: Links, side: int, threads: int) -> tuple[Array, Array]:
    """One side's `link_starts` and `links`. They are sorted in blocks, which needs little memory."""

    def block(bounds: tuple[int, int]) -> tuple[Array, Array]:
        first, stop = bounds
        rows = ragged.row_of(links.starts[first : stop + 1])
        pairs = links.pairs[links.starts[first] : links.starts[stop]]
        starts = [text.starts[first:stop] for text in bitext]
        ends = [np.concatenate([starts[n], starts[n][rows] + 1 + pairs[:, n]]) for n in (0, 1)]
        keys = np.sort(ends[side] << 32 | ends[1 - side])
        keys = keys[np.diff(keys, prepend=-1) > 0]
        low, high = bitext[side].starts[[first, stop]]
        sizes = np.bincount((keys >> 32) - low, minlength=high - low)
        return sizes.astype(np.int32), keys.astype(np.int32)

    blocks = split(bitext.source.size, threads + len(links.pairs) // _BLOCK)
    sizes, there = zip(*imap(block, blocks, threads), strict=True)
    last = len(bitext[1 - side].tokens) - 1  # the last boundaries are linked too
    starts = np.concatenate([[0], *sizes, [1]], dtype=np.int32)
    return np.cumsum(starts, out=starts), np.concatenate([*there, [last]], dtype=np.int32)


def _weigh(side: Side, other: Side, order: Array) -> None:
    """Set `side.lexical`. A phrase's lexical weight (Koehn, Och and Marcu 2003) is a product of those."""
    totals = np.zeros(other.tokens.max() + 1, np.int64)
    _count_given(side, other, totals)
    _set_weights(side, other, order, totals, np.zeros_like(totals))


@kernel
def _count_given(side: Side, other: Side, totals: Array) -> None:
    """totals [other's vocabulary]: each word's links, with those to NULL, for which BOUNDARY stands."""
    for position in range(len(other.tokens)):
        if other.tokens[position] != BOUNDARY:
            links = other.link_starts[position + 1] - other.link_starts[position]
            totals[other.tokens[position]] += max(links, 1)
    for position in range(len(side.tokens)):
        totals[BOUNDARY] += not is_linked(side, position)


@inline
def _tally(side: Side, other: Side, positions: Array, together: Array, change: int) -> None:
    for position in positions:
        together[BOUNDARY] += 0 if is_linked(side, position) else change
        for link in range(side.link_starts[position], side.link_starts[position + 1]):
            together[other.tokens[side.links[link]]] += change


@inline
def _probability(together: Array, totals: Array, given: int) -> float:
    """Rounded as Moses stores it."""
    return max(np.rint(together[given] / totals[given] * 1e7) / 1e7, 1e-7)


@inline
def _mean_weight(side: Side, other: Side, position: int, together: Array, totals: Array) -> float:
    first, stop = side.link_starts[position], side.link_starts[position + 1]
    if side.tokens[position] == BOUNDARY:
        return 0.0
    if first == stop:
        return _probability(together, totals, BOUNDARY)
    total = 0.0
    for link in range(first, stop):
        total += _probability(together, totals, other.tokens[side.links[link]])
    return total / (stop - first)


@kernel
def _set_weights(side: Side, other: Side, order: Array, totals: Array, together: Array) -> None:
    """One word after another, with its links counted in together [other's vocabulary]."""
    first = 0
    for rank in range(1, len(order) + 1):
        if rank == len(order) or side.tokens[order[rank]] != side.tokens[order[first]]:
            _tally(side, other, order[first:rank], together, 1)
            for position in order[first:rank]:
                side.lexical[position] = _mean_weight(side, other, position, together, totals)
            _tally(side, other, order[first:rank], together, -1)
            first = rank


@inline
def phrase_hash(tokens: Array, start: int, stop: int) -> int:
    key = 0
    for position in range(start, stop):
        key = mix(key, tokens[position])
    return key


@kernel
def _hash_spans(tokens: Array, spans: Array, hashes: Array) -> None:
    for row in range(len(spans)):
        hashes[row] = phrase_hash(tokens, spans[row, 0], spans[row, 0] + spans[row, 1])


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
def _pool(order: Array, lcp: Array, counts: Array, many: Array) -> int:
    """Give every occurrence of an n-gram the total of all. Returns the rows that `many` gets."""
    found = 0
    for column in range(counts.shape[1]):
        first = 0
        for rank in range(1, len(order) + 1):
            if rank == len(order) or lcp[rank] <= column:
                if rank - first > 1:
                    total = 0
                    for position in order[first:rank]:
                        total += counts[position, column]
                    for position in order[first:rank]:
                        counts[position, column] = min(total, MANY)
                    if total >= MANY:
                        many[found, 0], many[found, 1] = order[first], column + 1
                        many[found, 2], found = total, found + 1
                first = rank
    return found
