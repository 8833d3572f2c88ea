"""The decoder's front: options and weights in, derivations and their features out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, heap, ragged
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.sentences import BOUNDARY
from lexmt.arrays.threads import imap, over_ranges, split
from lexmt.engines.builtin.decode import structures as layout
from lexmt.engines.builtin.decode.nbest import new_lists, translate
from lexmt.engines.builtin.decode.search import orientation
from lexmt.engines.builtin.decode.structures import (
    DISTORTION,
    FIRST_SCORE,
    LM,
    LN10,
    NONE,
    PHRASES,
    WORDS,
)
from lexmt.engines.builtin.lm.model import NO_CONTEXT, score_rows
from lexmt.engines.builtin.phrases.pairs import ORIENTATIONS, Options, Phrases
from lexmt.progress import track

MAX_DISTORTION = 60  # the coverage window is one 64-bit word
COPY_PENALTY = -100.0  # what copying an unknown word scores in Moses
BEAM = 4.0  # as a multiple of the summed size of the weights
LM_CONTEXT_BONUS = 0.8  # log10 probability that a phrase is expected to gain from its context
_WORDS_PER_TASK = 1000
_WORDS_PER_THREAD = 100  # fewer take less time than starting one does


class Search(NamedTuple):
    pop_limit: int = 1000
    distortion_limit: int = 6
    table_limit: int = 20  # translations tried for each edge; 0 for all


class Derivations(NamedTuple):
    """For each sentence, translations from best to worst. Each is a row of steps, one a phrase."""

    sentences: Array  # int64 [sentences + 1], into derivations
    starts: Array  # int64 [derivations + 1], into steps
    positions: Array  # int32 [steps]: where the source phrase starts in the text's tokens
    lengths: Array  # int32 [steps]: of the source phrase
    pairs: Array  # int32 [steps]

    def words(self, phrases: Phrases) -> tuple[Array, Array]:
        """int64 [derivations + 1] starts, and the index in `phrases.words` of each output word."""
        starts, indices = ragged.take(phrases.word_starts, self.pairs)
        return starts[self.starts], indices


class Scorer(NamedTuple):
    """A language model, as one text's options meet it."""

    nodes: Array
    words: Array  # int32: `options.phrases.words`, as the model numbers them
    feature: int = LM  # any other is one of the phrases' own scores, in which they have zeros


class Decoder:
    """Decodes one text, under any number of weight vectors.

    `walls` are the positions of the text's sentence boundaries (`starts`), and of any other tokens
    that no phrase may jump over. Every word must have an edge of its own.
    """

    def __init__(
        self,
        starts: Array,
        walls: Array,
        options: Options,
        scorers: Sequence[Scorer],
        threads: int = 1,
    ) -> None:
        self.starts, self.phrases = starts, options.phrases
        self.threads = min(threads, 1 + int(starts[-1]) // _WORDS_PER_THREAD)
        self.walls, self.scorers = walls, scorers
        self.options = options.keep(np.lexsort((options.lengths, options.positions)))
        self._isolated = [
            self._lm_scores(one.nodes, NO_CONTEXT, one.words, self.phrases.word_starts)
            for one in scorers
        ]

    def _lm_scores(self, nodes: Array, state: int, words: Array, starts: Array) -> Array:
        scores = over_ranges(
            lambda a, b: score_rows(nodes, state, words, starts[a : b + 1]),
            len(starts) - 1,
            self.threads,
        )
        return np.concatenate(scores) * LN10

    def decode(self, weights: Array, search: Search, size: int = 1) -> Derivations:
        """Up to `size` distinct translations of each sentence."""
        problem = self._problem(weights, search)

        def task(bounds: tuple[int, int]) -> tuple[Array, Array, Array]:
            starts = self.starts[bounds[0] : bounds[1] + 1]
            words = np.diff(starts) - 1
            lists = new_lists(words, size)
            work = layout.new_workspace(problem, words.max(initial=0))
            translate(problem, work, starts, size, lists)
            lengths = lists.lengths[: lists.sizes.sum()]
            return lists.sizes, lengths, lists.steps[: lengths.sum()]

        tasks = split(len(self.starts) - 1, max(self.threads, self.starts[-1] // _WORDS_PER_TASK))
        done = track(imap(task, tasks, self.threads), "decoding", len(tasks))
        sizes, lengths, steps = map(np.concatenate, zip(*done, strict=True))
        edges = problem.edges[steps[:, 0]]
        return Derivations(
            ragged.starts_of(sizes),
            ragged.starts_of(lengths),
            edges["position"].copy(),
            edges["length"].copy(),
            steps[:, 1].copy(),
        )

    def _problem(self, weights: Array, search: Search) -> layout.Problem:
        choices, groups = self._choices(weights, search.table_limit)
        options = self.options
        edges = np.empty(len(options.groups), layout.EDGE)
        edges["position"], edges["length"] = options.positions, options.lengths
        edges["first_choice"] = groups[options.groups]
        edges["last_choice"] = groups[options.groups + 1]
        _, sharing = np.unique(options.positions << 16 | options.lengths, return_counts=True)
        positions = np.arange(self.starts[-1] + 1)
        next_wall = self.walls[np.searchsorted(self.walls, positions)]
        scorers = [one for one in self.scorers if weights[one.feature]] or self.scorers[:1]
        lm_weights = weights[[one.feature for one in scorers]] * LN10
        return layout.Problem(
            nodes=scorers[0].nodes,
            addresses=np.array([one.nodes.ctypes.data for one in scorers], np.int64),
            words=np.stack([one.words for one in scorers]),
            surface=self.phrases.words,
            choices=choices,
            edges=edges,
            edge_starts=ragged.starts_of(np.bincount(options.positions, minlength=len(positions))),
            reach=np.minimum(next_wall, positions + search.distortion_limit),
            longest=int(options.lengths.max(initial=1)),
            thickest=int(sharing.max(initial=1)),
            lm_weights=lm_weights.astype(np.float32),
            context_bonus=float(LM_CONTEXT_BONUS * lm_weights.sum()),
            distortion_weight=float(weights[DISTORTION]),
            distortion_limit=search.distortion_limit,
            pop_limit=search.pop_limit,
            beam=float(BEAM * np.abs(weights[: FIRST_SCORE + 4]).sum()),
        )

    def _choices(self, weights: Array, limit: int) -> tuple[Array, Array]:
        """The best `limit` pairs of each group, and where each group starts among them."""
        phrases = self.phrases
        sizes = np.diff(phrases.groups)
        groups = ragged.starts_of(np.minimum(sizes, limit) if limit else sizes) + 1
        choices = np.zeros(groups[-1], layout.CHOICE)
        isolated = np.zeros(len(phrases.scores))
        for scorer, scores in zip(self.scorers, self._isolated, strict=True):
            isolated += weights[scorer.feature] * scores

        def rank(start: int, stop: int) -> None:
            queue = np.empty(sizes.max(initial=0) + 1, np.int64)
            _rank(phrases, isolated, weights, start, stop, groups, queue, choices)

        over_ranges(rank, phrases.size, self.threads)
        return choices, groups

    def pruned(self, weights: Array, limit: int) -> Options:
        """The options with only the `limit` pairs of each group that the search would try."""
        tried = np.zeros(len(self.phrases.scores), np.bool_)
        tried[self._choices(weights, limit)[0]["pair"][1:]] = True
        return self.options._replace(phrases=self.phrases.keep(tried))

    def features(self, derivations: Derivations) -> Array:
        """float64 [derivations, features]. A derivation's score is this times the weights."""
        starts, indices = derivations.words(self.phrases)
        values = np.zeros((len(starts) - 1, FIRST_SCORE + self.phrases.scores.shape[1]))
        for nodes, words, feature in self.scorers:
            ended = np.insert(words[indices], starts[1:], BOUNDARY)
            values[:, feature] = self._lm_scores(
                nodes, BOUNDARY, ended, starts + np.arange(len(starts))
            )
        values[:, WORDS], values[:, PHRASES] = -np.diff(starts), np.diff(derivations.starts)
        firsts = self.starts[ragged.row_of(derivations.sentences)] + 1
        over_ranges(
            lambda a, b: _add_steps(self.phrases, derivations, firsts, a, b, values),
            len(values),
            self.threads,
        )
        return values


@inline
def _plain_score(phrases: Phrases, weights: Array, pair: int) -> float:
    words = phrases.word_starts[pair + 1] - phrases.word_starts[pair]
    score = weights[PHRASES] - words * weights[WORDS]
    for column in range(phrases.scores.shape[1]):
        score += weights[FIRST_SCORE + column] * phrases.scores[pair, column]
    return score


@kernel
def _rank(
    phrases: Phrases,
    isolated: Array,
    weights: Array,
    start: int,
    stop: int,
    groups: Array,
    queue: Array,
    choices: Array,
) -> None:
    for group in range(start, stop):
        size = 0
        for pair in range(phrases.groups[group], phrases.groups[group + 1]):
            estimate = _plain_score(phrases, weights, pair) + isolated[pair]
            size = heap.push(queue, size, heap.entry(estimate, pair))
        for choice in choices[groups[group] : groups[group + 1]]:
            pair, size = heap.item_of(queue[0]), heap.pop(queue, size)
            choice.pair, choice.score = pair, _plain_score(phrases, weights, pair)
            choice.estimate = choice.score + isolated[pair]
            choice.first_word = phrases.word_starts[pair]
            choice.last_word = phrases.word_starts[pair + 1]
            for turn in range(ORIENTATIONS):
                choice.reordering[turn] = weights[turn] * phrases.reordering[pair, turn]


@kernel
def _add_steps(
    phrases: Phrases, derivations: Derivations, firsts: Array, start: int, stop: int, values: Array
) -> None:
    """Add the distortion, the reordering scores and the pairs' own scores."""
    for row in range(start, stop):
        last_start, last_end, last_pair = NONE, firsts[row], NONE
        for step in range(derivations.starts[row], derivations.starts[row + 1]):
            pair, position = derivations.pairs[step], derivations.positions[step]
            end = position + derivations.lengths[step]
            turn = orientation(last_start, last_end, position, end)
            values[row, turn] += phrases.reordering[pair, turn]
            if last_pair != NONE:
                values[row, 3 + turn] += phrases.reordering[last_pair, 3 + turn]
            values[row, DISTORTION] -= abs(position - last_end)
            for column in range(phrases.scores.shape[1]):
                values[row, FIRST_SCORE + column] += phrases.scores[pair, column]
            last_start, last_end, last_pair = position, end, pair
