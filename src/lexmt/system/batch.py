"""Lines on their way into the decoder: their tokens, and the options that are gathered for them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, RESERVED, Sentences
from lexmt.engine.decode.decoder import Derivations
from lexmt.engine.phrases.pairs import Options, Phrases, join_options
from lexmt.system.draft import COPY, Draft, Piece
from lexmt.text.protect import SYMBOLS, TAG
from lexmt.text.tokenise import folded


class Batch:
    """Output words are numbered from 0 for each batch, in the order in which they are offered."""

    def __init__(self, lines: Sequence[str], cased: Sentences) -> None:
        self.lines, self.cased, self.text = lines, cased, folded(cased)
        self.spelling = list(RESERVED)
        self.unknown = np.zeros(len(cased.tokens), np.bool_)
        self._parts: list[Options] = []
        self._origins: list[str] = []
        self.is_word = self.text.tokens != BOUNDARY
        self.is_protected = self.has(*SYMBOLS)

    def has(self, *words: str) -> Array:
        """bool [tokens]: where any of these words is."""
        return np.array([word in words for word in self.text.vocabulary])[self.text.tokens]

    @property
    def walls(self) -> Array:
        """Nothing moves across a tag, so the words that a pair of tags holds stay inside it."""
        return np.flatnonzero(~self.is_word | self.has(TAG))

    def offer(self, options: Options, vocabulary: Sequence[str], origin: str) -> Options:
        """Add options whose words are ids in `vocabulary`. Returns those that were taken."""
        used, words = np.unique(options.phrases.words, return_inverse=True)
        spelling = [vocabulary[word] for word in used.tolist()]
        options = options._replace(phrases=options.phrases._replace(words=words.astype(np.int32)))
        if origin != COPY and (self.is_protected.any() or not set(SYMBOLS).isdisjoint(spelling)):
            options = self._keeping_protected(options, spelling)
        options.phrases.words[:] += len(self.spelling)
        self.spelling += spelling
        self._parts.append(options)
        self._origins.append(origin)
        return options

    def _keeping_protected(self, options: Options, spelling: Sequence[str]) -> Options:
        """Only phrase pairs that have the same one symbol on both sides, or none. Tags stand alone."""
        codes = {symbol: 1 << 8 * number for number, symbol in enumerate(SYMBOLS)}
        phrases = options.phrases
        source = ragged.starts_of(_values(self.text.vocabulary, codes)[self.text.tokens])
        spans = source[options.positions + options.lengths] - source[options.positions]
        of_group = np.zeros(phrases.size, np.int64)
        of_group[options.groups] = spans
        of_pair = ragged.row_sums(_values(spelling, codes)[phrases.words], phrases.word_starts)
        options = options._replace(
            phrases=phrases.keep(of_pair == of_group[ragged.row_of(phrases.groups)])
        )
        allowed = [0, *(code for symbol, code in codes.items() if symbol != TAG)]
        return options.keep(np.isin(spans, allowed)).without_empty_edges()

    def uncovered(self) -> Array:
        """The positions of the words that have no option of their own yet."""
        covered = [part.covers_word(len(self.is_word)) for part in self._parts]
        return np.flatnonzero(self.is_word & ~np.any(covered, axis=0))

    def options(self) -> Options:
        return join_options(self._parts)

    def drafts(self, phrases: Phrases, best: Derivations) -> list[Draft]:
        """From the first derivation of each sentence."""
        ends = np.cumsum([len(part.phrases.scores) for part in self._parts])
        step_starts, steps = ragged.take(best.starts, best.sentences[:-1])
        pairs = best.pairs[steps]
        word_starts, indices = ragged.take(phrases.word_starts, pairs)
        words = [self.spelling[word] for word in phrases.words[indices].tolist()]
        starts = best.positions[steps] - self.text.starts[ragged.row_of(step_starts)] - 1
        pieces = [
            Piece(start, start + length, words[a:b], self._origins[part])
            for start, length, (a, b), part in zip(
                starts.tolist(),
                best.lengths[steps].tolist(),
                pairwise(word_starts.tolist()),
                np.searchsorted(ends, pairs, side="right").tolist(),
                strict=True,
            )
        ]
        unknown = (
            np.flatnonzero(self.unknown[a + 1 : b]).tolist() for a, b in pairwise(self.text.starts)
        )
        grouped = (pieces[a:b] for a, b in pairwise(step_starts.tolist()))
        return list(map(Draft, self.lines, self.cased.words(), grouped, unknown))


def _values(words: Sequence[str], codes: dict[str, int]) -> Array:
    return np.array([codes.get(word, 0) for word in words], np.int64)
