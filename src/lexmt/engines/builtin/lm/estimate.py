"""Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998; Heafield et al. 2013)."""

import logging
from functools import partial

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.sentences import BOUNDARY, Sentences
from lexmt.arrays.suffixes import describe, sort_suffixes, split_ranks
from lexmt.arrays.threads import each, imap, over_ranges, split
from lexmt.engines.builtin.lm.model import NO_CONTEXT, NODE, LanguageModel
from lexmt.errors import InputError

ORDERS = range(2, 7)  # what kenlm's default build loads
FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
STEP = 1 / 256  # of a system's log10 probabilities, which are thus within 0.5% of the estimates
_BLOCK = 1 << 15  # nodes that stay in the processor's cache
_SHARES = 8  # of the work, for each thread

log = logging.getLogger(__name__)


def estimate(text: Sentences, order: int, threads: int = 1, quiet: bool = False) -> LanguageModel:
    """If `quiet`, it is no cause for a warning that an order's discounts cannot be estimated."""
    if order not in ORDERS:
        raise InputError(f"The order must be from {ORDERS[0]} to {ORDERS[-1]}, not {order}.")
    if not text.lengths.any():
        raise InputError("The text for the language model has no words.")
    model, counts = _count(text.compact(), order, threads)
    _adjust(model, counts, threads)
    _interpolate(model, counts, threads, logging.DEBUG if quiet else logging.WARNING)
    return model


def rounded(model: LanguageModel) -> LanguageModel:
    """The same model with its scores rounded in place, so that they pack into a third of the room."""
    for start in range(0, len(model.nodes), _BLOCK):
        block = model.nodes[start : start + _BLOCK]
        for name in ("probability", "backoff"):
            block[name] = np.rint(block[name] / STEP) * STEP
    return model


def _count(text: Sentences, order: int, threads: int) -> tuple[LanguageModel, Array]:
    """The trie without its probabilities, and how often each node occurs."""
    positions = sort_suffixes(text.tokens, order, threads)
    suffix_lengths, lcp = describe(text.tokens, positions, order, threads)
    shares = split_ranks(lcp, _SHARES * threads)
    sizes = np.zeros((len(shares), order + 1), np.int64)  # [share, length]
    calls = [(suffix_lengths[s], lcp[s], found) for s, found in zip(shares, sizes, strict=True)]
    each(_measure, calls, threads)
    words = len(text.vocabulary)
    levels = np.cumsum([0, words, *sizes.sum(axis=0)[2:]])
    nodes, counts = np.zeros(levels[-1] + 1, NODE), np.zeros(levels[-1], np.int32)
    nodes["word"][:words], nodes["suffix"][:words] = np.arange(words), NO_CONTEXT
    shorter, longer = text.tokens.copy(), np.empty_like(text.tokens)  # the node at each position
    for length in range(2, order + 1):
        firsts = levels[length - 1] + np.cumsum(sizes[:, length]) - sizes[:, length]
        level = partial(_add_level, text.tokens, length, shorter, longer, nodes, counts)
        rows = zip(shares, firsts, strict=True)
        each(
            level, [(positions[s], suffix_lengths[s], lcp[s], first) for s, first in rows], threads
        )
        shorter, longer = longer, shorter
    _sum_children(nodes, words)
    return LanguageModel(nodes, levels, text.vocabulary), counts


@kernel
def _measure(suffix_lengths: Array, lcp: Array, sizes: Array) -> None:
    for rank in range(len(suffix_lengths)):
        for length in range(lcp[rank] + 1, suffix_lengths[rank] + 1):
            sizes[length] += 1


@kernel
def _add_level(
    tokens: Array,
    length: int,
    shorter: Array,
    longer: Array,
    nodes: Array,
    counts: Array,
    positions: Array,
    suffix_lengths: Array,
    lcp: Array,
    first: int,
) -> None:
    """Make the nodes of one length. For now, `children` only counts each parent's."""
    node = first - 1
    for rank in range(len(positions)):
        if suffix_lengths[rank] >= length:
            at = positions[rank]
            if lcp[rank] < length:
                node += 1
                nodes[node].word = tokens[at + length - 1]
                nodes[node].suffix = shorter[at + 1]
                nodes[shorter[at]].children += 1
            counts[node] += 1
            longer[at] = node


@kernel
def _sum_children(nodes: Array, first: int) -> None:
    for node in range(len(nodes)):
        count = nodes[node].children
        nodes[node].children = first
        first += count


def _adjust(model: LanguageModel, counts: Array, threads: int) -> None:
    """Below the top order, count distinct words before an n-gram, unless it starts a sentence."""
    nodes, levels = model.nodes, model.levels
    after_starts = [0, nodes["children"][BOUNDARY + 1]]  # those that start a sentence sort first
    while len(after_starts) < len(levels) - 2:
        after_starts.append(nodes["children"][after_starts[-1]])

    def adjust(level: int) -> None:
        counts[after_starts[level] : levels[level + 1]] = 0
        _count_suffixes(nodes[levels[level + 1] : levels[level + 2]], counts)

    list(imap(adjust, range(len(levels) - 2), threads))


@kernel
def _count_suffixes(nodes: Array, counts: Array) -> None:
    for node in range(len(nodes)):
        counts[nodes[node].suffix] += 1


def _discounts(counts: Array, length: int, log_level: int) -> Array:
    """[4]: what a count of 0, 1, 2, or more loses (Chen and Goodman, equation 26)."""
    n = [np.count_nonzero(counts == count) for count in range(5)]
    if all(n[1:4]):
        y = n[1] / (n[1] + 2 * n[2])
        found = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        if all(0 < discount <= k for k, discount in enumerate(found, 1)):
            return np.array([0, *found])
    log.log(
        log_level,
        "The text is too small or too repetitive to estimate %d-gram discounts; using %s.",
        length,
        ", ".join(map(str, FALLBACK_DISCOUNTS)),
    )
    return np.array([0, *FALLBACK_DISCOUNTS])


def _interpolate(model: LanguageModel, counts: Array, threads: int, log_level: int) -> None:
    nodes, levels = model.nodes, model.levels
    unigrams = counts[: levels[1]]
    lost = _discounts(unigrams, 1, log_level)[np.minimum(unigrams, 3)]
    plain = np.empty(len(counts), np.float32)  # probabilities before the logarithm
    plain[: levels[1]] = (unigrams - lost + lost.mean()) / unigrams.sum()
    for length in range(2, len(levels)):
        discounts = _discounts(counts[levels[length - 1] : levels[length]], length, log_level)
        _interpolate_level(nodes, counts, discounts, levels[length - 2 : length], plain, threads)
    over_ranges(
        lambda a, b: np.log10(plain[a:b], out=nodes["probability"][a:b]), len(plain), threads
    )


def _interpolate_level(
    nodes: Array, counts: Array, discounts: Array, contexts: Array, plain: Array, threads: int
) -> None:
    """In many small shares, since a few contexts have most of the children."""
    shares = contexts[0] + np.array(split(contexts[1] - contexts[0], _SHARES * threads))
    each(partial(_share_out, nodes, counts, discounts, plain), shares, threads)


@inline
def _totals(counts: Array, discounts: Array, start: int, stop: int) -> tuple[float, float]:
    total = lost = 0.0
    for child in range(start, stop):
        total += counts[child]
        lost += discounts[min(counts[child], 3)]
    return total, lost


@kernel
def _share_out(
    nodes: Array, counts: Array, discounts: Array, plain: Array, first: int, last: int
) -> None:
    """Give each context its back-off, and each of its children a probability."""
    for context in range(first, last):
        start, stop = nodes[context].children, nodes[context + 1].children
        if start < stop:
            total, lost = _totals(counts, discounts, start, stop)
            nodes[context].backoff = np.log10(np.float32(lost / total))
            for child in range(start, stop):
                kept = counts[child] - discounts[min(counts[child], 3)]
                plain[child] = (kept + lost * plain[nodes[child].suffix]) / total
