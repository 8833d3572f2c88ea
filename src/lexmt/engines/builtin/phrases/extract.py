"""Phrase extraction and scoring (Koehn, Och and Marcu 2003), for chosen source phrases.

A source phrase is given as a run: its first rank in the suffix array, the rank after its last,
and its length. All of its occurrences are read, so the scores are those of the full table.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.hashing import clear, find, intern, mix, new_table, table_size
from lexmt.arrays.jit import inline, kernel, prefetch
from lexmt.arrays.sentences import BOUNDARY
from lexmt.arrays.suffixes import describe
from lexmt.arrays.threads import imap
from lexmt.engines.builtin.phrases.corpus import (
    MANY,
    AlignedCorpus,
    Side,
    count_counterparts,
    phrase_hash,
    project,
    widest,
)
from lexmt.engines.builtin.phrases.pairs import ORIENTATIONS

FEATURES = ("p_source", "lex_source", "p_target", "lex_target")  # in Moses' order
SMOOTHING = 0.5  # added to each orientation's count
_BATCH = 100_000  # occurrences

PAIR = np.dtype(
    [
        ("source", np.int32),  # where an occurrence with the most frequent inner links starts
        ("target", np.int32),
        ("length", np.int32),  # of the target phrase
        ("count", np.int32),
        ("of_target", np.int32),  # the count of the target phrase, with any source phrase
        ("best", np.int32),  # the count of those inner links
        ("lex_source", np.float32),
        ("lex_target", np.float32),
        ("orientations", np.int32, (ORIENTATIONS,)),
    ]
)


class Extracted(NamedTuple):
    groups: Array  # int64 [runs + 1], into pairs
    pairs: Array  # PAIR
    counts: Array  # int64 [pairs, 3]: of the target phrase, the source phrase, and the pair

    def probabilities(self) -> Array:
        """float32 [pairs, FEATURES]."""
        target, source, both = self.counts.T
        columns = [both / target, self.pairs["lex_source"], both / source, self.pairs["lex_target"]]
        return np.stack(columns, axis=1, dtype=np.float32)

    def reordering(self) -> Array:
        """float32 [pairs, ORIENTATIONS]: Moses' wbe-msd-bidirectional-fe probabilities."""
        total = self.pairs["count"][:, None] + 3 * SMOOTHING
        return ((self.pairs["orientations"] + SMOOTHING) / total).astype(np.float32)


class _Scratch(NamedTuple):
    targets: Array  # a hash table from a target phrase to its pair
    variants: Array  # a hash table from a pair and its inner links to a place in variant_counts
    variant_counts: Array


def all_runs(corpus: AlignedCorpus, least: int, threads: int) -> Array:
    """int64 [phrases, 3]: the source phrases that occur at least `least` times, in suffix order."""
    tokens, order = corpus.source.tokens, corpus.suffixes
    suffix_lengths, lcp = describe(tokens, order, corpus.max_length, threads)

    def of_length(length: int) -> Array:
        cuts = np.append(np.flatnonzero(lcp < length), len(order))
        wanted = np.flatnonzero(np.diff(cuts) >= least)
        found = np.stack([cuts[wanted], cuts[wanted + 1], np.full(len(wanted), length)], axis=1)
        found = found[suffix_lengths[found[:, 0]] >= length]
        first = order[found[:, 0]]
        return found[(tokens[first] != BOUNDARY) & (tokens[first + length - 1] != BOUNDARY)]

    joined = np.concatenate(list(imap(of_length, range(1, corpus.max_length + 1), threads)))
    return joined[np.argsort(joined[:, 0], kind="stable")]


def batches(runs: Array) -> Iterator[Array]:
    """The runs in pieces of similar work. There is at least one piece."""
    work = np.cumsum(runs[:, 1] - runs[:, 0]) // _BATCH
    return iter(np.split(runs, np.flatnonzero(np.diff(work)) + 1))


def count_instances(corpus: AlignedCorpus, runs: Array) -> Array:
    """int64 [runs]: how many times each source phrase is extracted."""
    totals = np.zeros(len(runs), np.int64)
    _count_instances(corpus, runs, totals)
    return totals


def extract(corpus: AlignedCorpus, runs: Array) -> Extracted:
    totals, sizes = count_instances(corpus, runs), np.zeros(len(runs), np.int64)
    most = totals.max(initial=0)
    scratch = _Scratch(new_table(most), new_table(most), np.empty(most, np.int32))
    pairs = np.zeros(totals.sum(), PAIR)
    pairs = pairs[: _extract(corpus, runs, totals, scratch, pairs, sizes)]
    counts = np.stack([pairs["of_target"], np.repeat(totals, sizes), pairs["count"]], axis=1)
    return Extracted(ragged.starts_of(sizes), pairs, counts)


@inline
def _fetch_ahead(corpus: AlignedCorpus, rank: int) -> None:
    """Later occurrences lie anywhere in memory. Each step needs what the one before has fetched."""
    source, target, last = corpus.source, corpus.target, len(corpus.suffixes) - 1
    prefetch(source.link_starts, corpus.suffixes[min(rank + 9, last)])
    prefetch(source.links, source.link_starts[corpus.suffixes[min(rank + 6, last)]])
    start = corpus.suffixes[min(rank + 3, last)]
    begin = source.links[source.link_starts[start]]
    prefetch(source.lexical, start)
    prefetch(target.link_starts, begin)
    prefetch(target.tokens, begin)
    prefetch(target.lexical, begin)
    start = corpus.suffixes[min(rank + 1, last)]
    prefetch(target.links, target.link_starts[source.links[source.link_starts[start]]])


@kernel
def _count_instances(corpus: AlignedCorpus, runs: Array, totals: Array) -> None:
    limit = corpus.target_counts.shape[1]
    for run in range(len(runs)):
        for rank in range(runs[run, 0], runs[run, 1]):
            _fetch_ahead(corpus, rank)
            totals[run] += count_counterparts(
                corpus.source, corpus.target, corpus.suffixes[rank], runs[run, 2], limit
            )


@inline
def _joined(source: Side, position: int, other: int) -> bool:
    for link in range(source.link_starts[position], source.link_starts[position + 1]):
        if source.links[link] == other:
            return True
    return False


@inline
def _orientation(source: Side, straight: int, crossed: int, neighbour: int) -> int:
    """0, 1 or 2 for monotone, swap or discontinuous, by what the target's neighbour is linked to."""
    monotone, swap = _joined(source, straight, neighbour), _joined(source, crossed, neighbour)
    return 2 if monotone == swap else int(swap)


@inline
def _product(values: Array, start: int, stop: int) -> float:
    product = 1.0
    for position in range(start, stop):
        product *= values[position]
    return max(product, 1e-37)


@inline
def _links_hash(target: Side, start: int, begin: int, end: int) -> int:
    """Of the inner links of a target phrase whose source phrase is at `start`."""
    key = 0
    for position in range(begin, end):
        for link in range(target.link_starts[position], target.link_starts[position + 1]):
            key = mix(key, (position - begin) << 16 | (target.links[link] - start))
    return key


@inline
def _target_count(corpus: AlignedCorpus, begin: int, end: int, words: int) -> int:
    count = corpus.target_counts[begin, end - begin - 1]
    return count if count < MANY else find(corpus.many_counts, len(corpus.many_counts), words)


@inline
def _record(
    corpus: AlignedCorpus, pair: np.record, seen: int, start: int, stop: int, begin: int, end: int
) -> None:
    """Count one occurrence, whose inner links have now been `seen` that many times."""
    pair["count"] += 1
    pair["orientations"][_orientation(corpus.source, start - 1, stop, begin - 1)] += 1
    pair["orientations"][3 + _orientation(corpus.source, stop, start - 1, end)] += 1
    if seen > pair["best"]:
        pair["best"], pair["source"] = seen, start
        pair["target"], pair["length"] = begin, end - begin
        pair["lex_source"] = _product(corpus.source.lexical, start, stop)
        pair["lex_target"] = _product(corpus.target.lexical, begin, end)


@inline
def _extract_run(
    corpus: AlignedCorpus, run: Array, size: int, scratch: _Scratch, pairs: Array
) -> int:
    limit, found, variants = corpus.target_counts.shape[1], 0, 0
    for rank in range(run[0], run[1]):
        _fetch_ahead(corpus, rank)
        start, length = corpus.suffixes[rank], run[2]
        low, high = project(corpus.source, corpus.target, start, length, limit)
        if low == high:
            continue
        first, last = widest(corpus.target, low, high, limit)
        for begin in range(first, low + 1):
            for end in range(high, min(last, begin + limit) + 1):
                words = phrase_hash(corpus.target.tokens, begin, end)
                links = mix(words, _links_hash(corpus.target, start, begin, end))
                pair = intern(scratch.targets, size, words, found)
                if pair == found:
                    pairs[pair].of_target = _target_count(corpus, begin, end, words)
                    found += 1
                scratch.variant_counts[variants] = 0
                variant = intern(scratch.variants, size, links, variants)
                variants += variant == variants
                scratch.variant_counts[variant] += 1
                seen = scratch.variant_counts[variant]
                _record(corpus, pairs[pair], seen, start, start + length, begin, end)
    return found


@kernel
def _extract(
    corpus: AlignedCorpus, runs: Array, totals: Array, scratch: _Scratch, pairs: Array, sizes: Array
) -> int:
    done = 0
    for run in range(len(runs)):
        if totals[run]:
            size = table_size(totals[run])
            clear(scratch.targets, size)
            clear(scratch.variants, size)
            sizes[run] = _extract_run(corpus, runs[run], size, scratch, pairs[done:])
            done += sizes[run]
    return done
