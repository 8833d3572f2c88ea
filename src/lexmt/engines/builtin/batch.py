"""The options that are gathered for some lines, from the corpus and elsewhere."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, RESERVED, Sentences, encode
from lexmt.engines.builtin.decode.decoder import Derivations
from lexmt.engines.builtin.phrases.extract import FEATURES as PHRASE_FEATURES
from lexmt.engines.builtin.phrases.pairs import Options, Phrases, join_options, plain_phrases
from lexmt.engines.builtin.source import SourceText
from lexmt.text.faithful import faithful, tallies, translatable
from lexmt.translation.hypothesis import COPY, PHRASE, TERM, Hypothesis, Segment


class Part(NamedTuple):
    options: Options  # with a column for each of the batch's features
    origin: str
    features: list[str]  # those that it uses


class Batch:
    """Output words are numbered from 0 for each batch, in the order in which they are added."""

    def __init__(
        self,
        source: SourceText,
        counts: Array,
        features: Sequence[str],
        found: Options,
        words: Sequence[str],
    ) -> None:
        """`found` are the corpus's options, whose words are ids in `words`."""
        self.source, self.text, self.features = source, source.text, features
        self.counts = counts  # int64 [tokens]: how often the corpus translates each on its own
        self.vocabulary = list(RESERVED)
        self.parts: list[Part] = []  # the corpus's first
        added = self.add_options(found, words, PHRASE, PHRASE_FEATURES)
        # [the corpus's pairs, 2]: 1 / count of the source phrase, and of the pair
        self.inverse_counts = added.phrases.scores[:, len(PHRASE_FEATURES) :]

    def add_options(
        self, options: Options, words: Sequence[str], origin: str, features: Collection[str]
    ) -> Options:
        """Their words are ids in `words`, and their first scores have these names.

        Returns those that are added: a pair that would lose a protected span or a number is not.
        """
        used, ids = np.unique(options.phrases.words, return_inverse=True)
        vocabulary = [words[word] for word in used.tolist()]
        options = options._replace(phrases=options.phrases._replace(words=ids.astype(np.int32)))
        if origin not in (COPY, TERM) and len(options.groups):
            options = self._faithful(options, vocabulary)
        options.phrases.words[:] += len(self.vocabulary)
        self.vocabulary += vocabulary
        columns = [self.features.index(name) for name in features]
        self.parts.append(
            Part(options.in_columns(columns, len(self.features)), origin, list(features))
        )
        return options

    def add_choices(
        self,
        positions: Array,
        lengths: Array | int,
        choices: Sequence[Sequence[Sequence[str]]],
        origin: str,
        **scores: Array | float,
    ) -> None:
        """Add, for each span, some lists of words. A score is one number, or one for each list."""
        targets = encode(words for choice in choices for words in choice)
        groups = ragged.starts_of(np.array([len(choice) for choice in choices], np.int64))
        table = np.empty((targets.size, len(scores)))
        for column, values in enumerate(scores.values()):
            table[:, column] = values
        lengths = np.broadcast_to(lengths, len(positions))
        options = Options(
            positions, lengths, np.arange(len(positions)), plain_phrases(groups, targets, table)
        )
        self.add_options(options.without_empty_edges(), targets.vocabulary, origin, scores)

    def _faithful(self, options: Options, vocabulary: Sequence[str]) -> Options:
        """Only the phrase pairs that keep their symbols, numbers, brackets and quotation marks."""
        phrases, stops = options.phrases, options.positions + options.lengths
        spans = tallies(self.text.vocabulary, self.text.tokens, options.positions, stops)
        sources = np.zeros((phrases.size, spans.shape[1]), np.int64)
        sources[options.groups] = spans
        targets = tallies(
            vocabulary, phrases.words, phrases.word_starts[:-1], phrases.word_starts[1:]
        )
        options = options._replace(phrases=phrases.keep(faithful(sources, targets, phrases.groups)))
        return options.keep(translatable(spans)).without_empty_edges()

    @property
    def corpus_options(self) -> Options:
        return self.parts[0].options

    def score_pairs(self, feature: str, values: Array) -> None:
        """Give each of the corpus's phrase pairs a value."""
        self.corpus_options.phrases.scores[:, self.features.index(feature)] = values
        self.parts[0].features.append(feature)

    def score_sources(self, feature: str, score: Callable[[Sentences], Array]) -> None:
        """Give them a value that depends on their source phrase alone."""
        options = self.corpus_options
        groups, edges = np.unique(options.groups, return_index=True)
        values = np.zeros(options.phrases.size)
        values[groups] = score(self.text.spans(options.positions[edges], options.lengths[edges]))
        self.score_pairs(feature, values[ragged.row_of(options.phrases.groups)])

    def uncovered(self) -> Array:
        """The positions of the words that have no option of their own yet."""
        covered = [part.options.covers_word(len(self.text.tokens)) for part in self.parts]
        return np.flatnonzero((self.text.tokens != BOUNDARY) & ~np.any(covered, axis=0))

    def copy_uncovered(self) -> None:
        left = self.uncovered()
        words = [[[self.text.vocabulary[word]]] for word in self.text.tokens[left].tolist()]
        self.add_choices(left, 1, words, COPY, copies=1)

    def options(self, word_scores: Mapping[str, Array]) -> Options:
        """All that were added. Each of `word_scores`, which go by `vocabulary`, is summed for each."""
        options = join_options([part.options for part in self.parts])
        phrases = options.phrases
        for name, values in word_scores.items():
            sums = np.bincount(
                ragged.row_of(phrases.word_starts), values[phrases.words], len(phrases.scores)
            )
            phrases.scores[:, self.features.index(name)] = sums
        return options

    def hypotheses(
        self, phrases: Phrases, best: Derivations, scores: Sequence[dict[str, float]] = ()
    ) -> Iterator[Hypothesis]:
        """From the first derivation of each sentence, and any `scores` of its steps."""
        ends = np.cumsum([len(part.options.phrases.scores) for part in self.parts])
        step_starts, steps = ragged.take(best.starts, best.sentences[:-1])
        pairs = best.pairs[steps]
        word_starts, indices = ragged.take(phrases.word_starts, pairs)
        words = [self.vocabulary[word] for word in phrases.words[indices].tolist()]
        starts = best.positions[steps] - self.text.starts[ragged.row_of(step_starts)] - 1
        segments = [
            Segment(start, start + length, words[a:b], self.parts[part].origin)
            for start, length, (a, b), part in zip(
                starts.tolist(),
                best.lengths[steps].tolist(),
                pairwise(word_starts.tolist()),
                np.searchsorted(ends, pairs, side="right").tolist(),
                strict=True,
            )
        ]
        if scores:
            segments = [one._replace(scores=row) for one, row in zip(segments, scores, strict=True)]
        return self.source.hypotheses(segments[a:b] for a, b in pairwise(step_starts.tolist()))
