"""The training schedule: IBM model 1, then the HMM, then fertility, in both directions at once.

Two chains run each way, on word stems of two lengths. Every sweep rewards agreement with one chain
of the other direction, as it stood before the sweep, so the four can run in parallel and still give
the same links at any thread count. Each token's final link is a vote over the last sweeps.
"""

import logging
import math
from functools import partial

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import kernel
from lexmt.arrays.sentences import RESERVED, UNKNOWN, Sentences, ids_of, look_up
from lexmt.arrays.suffixes import sort_suffixes
from lexmt.arrays.threads import imap, over_ranges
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
    links = symmetrise(usable, *_sample(usable, seed, threads), threads)
    sizes[rows] = np.diff(links.starts)
    return Links(links.pairs, ragged.starts_of(sizes))


def _schedule(pairs: int) -> list[int]:
    """The model of each sweep. A large corpus needs few sweeps, since each one sees more."""
    unit = min(30, max(2, round(1200 / math.sqrt(pairs))))
    return [0] * unit + [1] * unit + [2] * (2 * unit)


def _sample(bitext: Bitext, seed: int, threads: int) -> tuple[Array, Array]:
    views = []
    for letters in STEMS:
        source, target = (_stemmed(side, letters) for side in bitext)
        views += [(source, target), (target, source)]
    seeds = np.random.SeedSequence(seed).spawn(len(views))
    samplers = list(imap(lambda n: _Sampler(*views[n], seeds[n]), range(len(views)), threads))
    schedule = _schedule(bitext.source.size)
    history = [[sampler.chain.links.copy() for sampler in samplers]]
    for number, model in enumerate(track(schedule, "aligning", len(schedule))):
        others = [history[-1][((n ^ 1) + 2 * number) % len(views)] for n in range(len(views))]
        steps = [partial(s.sweep, model, other) for s, other in zip(samplers, others, strict=True)]
        history = [*history[1 - VOTES :], list(imap(lambda step: step(), steps, threads))]
    forward, backward = (
        _vote(np.stack([links for state in history[::-1] for links in state[way::2]]), threads)
        for way in (0, 1)
    )
    return forward, backward


def stem(word: str, letters: int) -> str:
    """The start of a word. Numbers, symbols and joined expressions stay whole."""
    return word[:letters] if word[0].isalpha() and " " not in word else word


def _stemmed(text: Sentences, letters: int) -> Sentences:
    return text.renamed(stem(word, letters) for word in text.vocabulary)


class _Sampler:
    """One chain, in one direction."""

    def __init__(self, source: Sentences, target: Sentences, seed: np.random.SeedSequence) -> None:
        self.random = np.random.default_rng(seed)
        self.lengths = source.lengths
        self.direction = gibbs.Direction(
            source.tokens, *_occurrences(source, target), *_priors(source, target)
        )
        words, reach = len(source.vocabulary), self.lengths.max() + 1
        given = np.bincount(self.direction.prior_words, self.direction.prior_counts, words)
        totals = given + ALPHA * len(target.vocabulary)
        self.chain = gibbs.Chain(
            links=np.full(len(target.tokens), gibbs.EDGE, np.int16),
            linked=np.empty(len(self.direction.occurrences), np.int32),
            totals=totals,
            lexical=np.stack([np.full(words, ALPHA), 1 / totals], axis=1, dtype=np.float32),
            fertility=np.zeros(len(source.tokens), np.int16),
            fertility_counts=np.zeros((words, gibbs.FERTILITIES), np.float32),
            gain=np.ones(len(source.tokens), np.float32),
            jumps=np.full(2 * reach + 1, 1 / self.lengths.mean(), np.float32),
            cumulative=np.empty(reach, np.float32),
        )
        gibbs.start_randomly(self.direction, self.chain, self._seed())

    def _seed(self) -> int:
        return int(self.random.integers(2**63))

    def sweep(self, model: int, other: Array) -> Array:
        """Returns a copy of the new links."""
        chain, source = self.chain, self.direction.source
        if model >= 1:
            counts = np.full(len(chain.jumps), 0.5)
            gibbs.count_jumps(chain.links, self.lengths, counts)
            chain.jumps[:] = (counts / counts.sum()) ** JUMP_POWER
        if model == 2:
            chain.fertility_counts[:] = 0
            gibbs.count_fertilities(source, chain.fertility, chain.fertility_counts)
            overall = chain.fertility_counts[len(RESERVED) :].sum(axis=0) + 0.5
            chain.fertility_counts[:] += FERTILITY_PRIOR * overall / overall.sum()
            gibbs.set_gains(source, chain)
        phase = gibbs.Phase(ALPHA, NULL_WEIGHT, AGREEMENT[model], model == 2)
        gibbs.sweep(self.direction, chain, other, phase, self._seed())
        return chain.links.copy()


def _occurrences(source: Sentences, target: Sentences) -> tuple[Array, Array]:
    positions = sort_suffixes(target.tokens, 1, 1)[target.size + 1 :]  # boundaries sort first
    rows = ragged.row_of(target.starts)[positions]
    occurrences = np.empty(len(positions), gibbs.OCCURRENCE)
    occurrences["position"], occurrences["offset"] = positions, positions - target.starts[rows] - 1
    occurrences["first"], occurrences["length"] = source.starts[rows] + 1, source.lengths[rows]
    counts = np.bincount(target.tokens[positions], minlength=len(target.vocabulary))
    return occurrences, ragged.starts_of(counts)


def _priors(source: Sentences, target: Sentences) -> tuple[Array, Array, Array]:
    """For each target word, the source word that is spelt alike, if there is one."""
    same = look_up(target.vocabulary, ids_of(source.vocabulary))
    found = same[same > UNKNOWN]
    return ragged.starts_of(same > UNKNOWN), found, np.full(len(found), KNOWN_COUNT, np.float32)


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
