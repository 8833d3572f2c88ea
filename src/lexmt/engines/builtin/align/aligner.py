"""The training schedule: IBM model 1, then the HMM, then fertility, in both directions at once.

Two chains run each way, on word stems of two lengths. Every sweep rewards agreement with one chain
of the other direction, as it stood before the sweep, so the four can run in parallel and still give
the same links at any thread count. Each token's final link is a vote over the last sweeps.

A very large corpus is aligned in shards, which bounds the memory. Each starts with the counts of
those before it.
"""

import logging
import math
from collections.abc import Callable, Iterator
from functools import partial
from operator import call

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import kernel
from lexmt.arrays.sentences import RESERVED, UNKNOWN, Sentences, ids_of, look_up
from lexmt.arrays.suffixes import sort_suffixes
from lexmt.arrays.threads import imap, over_ranges, split
from lexmt.engines.builtin.align import gibbs
from lexmt.engines.builtin.align.links import Bitext, Links
from lexmt.engines.builtin.align.symmetrise import symmetrise
from lexmt.progress import track

MAX_LENGTH = 1024  # words; a longer pair is left without links
STEMS = (5, 3)  # letters
ALPHA = 0.001  # the lexical prior
NULL_WEIGHT = 0.3
AGREEMENT = (3.0, 3.0, 10.0)  # in the three models
JUMP_POWER = 0.9  # flattens the jump distribution, which sampling makes too sharp
FERTILITY_PRIOR = 8.0  # tokens' worth of the whole corpus's distribution that each word starts with
KNOWN_COUNT = 1.0  # links given in advance to identical words
VOTES = 4  # sweeps
SHARD = 20_000_000  # words of the longer side
BLOCK = 500_000  # words that one thread sweeps

log = logging.getLogger(__name__)


def align(bitext: Bitext, seed: int = 1, threads: int = 1) -> Links:
    """Symmetrised links."""
    lengths = np.stack([side.lengths for side in bitext])
    rows = np.flatnonzero(((lengths > 0) & (lengths <= MAX_LENGTH)).all(axis=0))
    if skipped := bitext.source.size - len(rows):
        log.warning(
            "%d pairs have no links: a side is empty or over %d words.", skipped, MAX_LENGTH
        )
    sizes = np.zeros(bitext.source.size, np.int64)
    if len(rows) == 0:
        return Links(np.empty((0, 2), np.int32), ragged.starts_of(sizes))
    usable = Bitext(*(side.take(rows) for side in bitext)) if skipped else bitext
    parts = list(_aligned_shards(usable, seed, threads))
    sizes[rows] = np.concatenate([np.diff(part.starts) for part in parts])
    return Links(np.concatenate([part.pairs for part in parts]), ragged.starts_of(sizes))


def _aligned_shards(bitext: Bitext, seed: int, threads: int) -> Iterator[Links]:
    seeds, priors = np.random.SeedSequence(seed), list[gibbs.Counts]()
    shards = math.ceil(max(len(side.tokens) for side in bitext) / SHARD)
    for bounds in split(bitext.source.size, shards):
        shard = Bitext(*(side.part(*bounds) for side in bitext))
        forward, backward, priors = _sample(shard, priors, seeds, threads)
        yield symmetrise(shard, forward, backward, threads)


def _schedule(pairs: int) -> list[int]:
    """The model of each sweep. A large corpus needs few sweeps, since each one sees more."""
    unit = min(30, max(2, round(1200 / math.sqrt(pairs))))
    return [0] * unit + [1] * unit + [2] * (2 * unit)


def _sample(
    bitext: Bitext, priors: list[gibbs.Counts], seed: np.random.SeedSequence, threads: int
) -> tuple[Array, Array, list[gibbs.Counts]]:
    """The links of each direction, and each chain's counts with any `priors` in them."""
    views = []
    for letters in STEMS:
        source, target = (_stemmed(side, letters) for side in bitext)
        views += [(source, target), (target, source)]
    priors = priors or [_spelt_alike(*view) for view in views]
    given = zip(views, priors, seed.spawn(len(views)), strict=True)
    samplers = list(imap(lambda row: _Sampler(*row[0], *row[1:]), given, threads))
    schedule = _schedule(bitext.source.size)
    history = [[sampler.chain.links.copy() for sampler in samplers]]
    for number, model in enumerate(track(schedule, "aligning", len(schedule))):
        others = [history[-1][((n ^ 1) + 2 * number) % len(views)] for n in range(len(views))]
        _sweep_all(samplers, model, others, threads)
        history = [*history[1 - VOTES :], [sampler.chain.links.copy() for sampler in samplers]]
    forward, backward = (
        _vote(np.stack([links for state in history[::-1] for links in state[way::2]]), threads)
        for way in (0, 1)
    )
    return forward, backward, list(imap(_Sampler.counts, samplers, threads))


def _sweep_all(samplers: list[_Sampler], model: int, others: list[Array], threads: int) -> None:
    chains = zip(samplers, others, strict=True)
    tasks = imap(lambda chain: chain[0].sweeps(model, chain[1]), chains, threads)
    list(imap(call, [task for of_chain in tasks for task in of_chain], threads))


def stem(word: str, letters: int) -> str:
    """The start of a word. Numbers, symbols and joined expressions stay whole."""
    return word[:letters] if word[0].isalpha() and " " not in word else word


def _stemmed(text: Sentences, letters: int) -> Sentences:
    return text.renamed(stem(word, letters) for word in text.vocabulary)


class _Sampler:
    """One chain, in one direction."""

    def __init__(
        self,
        source: Sentences,
        target: Sentences,
        prior: gibbs.Counts,
        seed: np.random.SeedSequence,
    ) -> None:
        self.random, self.lengths, self.prior = np.random.default_rng(seed), source.lengths, prior
        self.direction = _direction(source, target)
        words, reach = len(source.vocabulary), self.lengths.max() + 1
        self.chain = gibbs.Chain(
            links=np.full(len(target.tokens), gibbs.EDGE, np.int16),
            linked=np.empty(len(self.direction.occurrences), np.int32),
            fertility=np.zeros(len(source.tokens), np.int16),
            gain=np.ones(len(source.tokens), np.float32),
            jumps=np.full(2 * reach + 1, 1 / self.lengths.mean(), np.float32),
            totals=np.zeros(words),
            lexical=np.full((words, 2), ALPHA, np.float32),
            fertility_counts=np.zeros((words, gibbs.FERTILITIES), np.float32),
            cumulative=np.empty(reach, np.float32),
        )
        gibbs.start_randomly(self.direction, self.chain, self._seed())

    def _seed(self) -> int:
        return int(self.random.integers(2**63))

    def counts(self) -> gibbs.Counts:
        """Of the present links, with the prior's."""
        most, starts = (
            len(self.chain.linked) + len(self.prior.words),
            np.zeros_like(self.prior.starts),
        )
        found = gibbs.Counts(starts, np.empty(most, np.int32), np.empty(most, np.float32))
        row = np.zeros(len(self.chain.totals), np.float32)
        gibbs.count_links(self.direction.starts, self.chain.linked, self.prior, row, found)
        return gibbs.Counts(starts, found.words[: starts[-1]], found.counts[: starts[-1]])

    def sweeps(self, model: int, other: Array) -> list[Callable[[], None]]:
        """One sweep, as a task for each block."""
        chain, source, counts = self.chain, self.direction.source, self.counts()
        chain.totals[:] = np.bincount(counts.words, counts.counts, len(chain.totals))
        chain.totals[:] += ALPHA * (len(counts.starts) - 1)
        chain.lexical[:, 1] = 1 / chain.totals
        if model >= 1:
            jumps = np.full(len(chain.jumps), 0.5)
            gibbs.count_jumps(chain.links, self.lengths, jumps)
            chain.jumps[:] = (jumps / jumps.sum()) ** JUMP_POWER
        if model == 2:
            chain.fertility_counts[:] = 0
            gibbs.count_fertilities(source, chain.fertility, chain.fertility_counts)
            overall = chain.fertility_counts[len(RESERVED) :].sum(axis=0) + 0.5
            chain.fertility_counts[:] += FERTILITY_PRIOR * overall / overall.sum()
            gibbs.set_gains(source, chain)
        phase = gibbs.Phase(ALPHA, NULL_WEIGHT, AGREEMENT[model], model == 2)
        sweep = partial(self._sweep, counts, other, phase, self._seed())
        return [partial(sweep, block) for block in range(len(self.direction.starts))]

    def _sweep(
        self, counts: gibbs.Counts, other: Array, phase: gibbs.Phase, seed: int, block: int
    ) -> None:
        own = ("totals", "lexical", "fertility_counts", "cumulative")
        chain = self.chain._replace(**{name: getattr(self.chain, name).copy() for name in own})
        gibbs.sweep(self.direction, block, counts, chain, other, phase, seed)


def _direction(source: Sentences, target: Sentences) -> gibbs.Direction:
    occurrences = np.empty(target.lengths.sum(), gibbs.OCCURRENCE)
    lengths, starts, done = source.lengths, [], 0
    for first, stop in split(target.size, len(target.tokens) // BLOCK):
        block = target.part(first, stop)
        positions = sort_suffixes(block.tokens, 1, 1)[block.size + 1 :]  # boundaries sort first
        rows = ragged.row_of(block.starts)[positions]
        own = occurrences[done : done + len(positions)]
        own["position"] = positions + target.starts[first]
        own["offset"] = positions - block.starts[rows] - 1
        own["first"], own["length"] = source.starts[rows + first] + 1, lengths[rows + first]
        counts = np.bincount(block.tokens[positions], minlength=len(target.vocabulary))
        starts.append(done + ragged.starts_of(counts))
        done += len(positions)
    return gibbs.Direction(source.tokens, occurrences, np.stack(starts))


def _spelt_alike(source: Sentences, target: Sentences) -> gibbs.Counts:
    """For each target word, the source word that is spelt alike, if there is one."""
    same = look_up(target.vocabulary, ids_of(source.vocabulary))
    found = same[same > UNKNOWN]
    counts = np.full(len(found), KNOWN_COUNT, np.float32)
    return gibbs.Counts(ragged.starts_of(same > UNKNOWN), found, counts)


def _vote(samples: Array, threads: int) -> Array:
    winners = np.empty(samples.shape[1], np.int16)
    over_ranges(lambda a, b: _most_frequent(samples, a, b, winners), len(winners), threads)
    return winners


@kernel
def _most_frequent(samples: Array, start: int, stop: int, winners: Array) -> None:
    """samples: int16 [votes, tokens]. The earlier row wins a tie."""
    for token in range(start, stop):
        most = 0
        for one in range(len(samples)):
            if most >= len(samples) - one:
                break
            votes = 0
            for other in range(one, len(samples)):
                votes += samples[other, token] == samples[one, token]
            if votes > most:
                most, winners[token] = votes, samples[one, token]
