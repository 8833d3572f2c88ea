"""Groups of translations, in the form that the decoder takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, Sentences

ORIENTATIONS = 6  # monotone, swap and discontinuous: towards the previous phrase, then the next


class Phrases(NamedTuple):
    """A group holds the translations of one source phrase."""

    groups: Array  # int64 [groups + 1], into pairs
    word_starts: Array  # int64 [pairs + 1], into words
    words: Array  # int32: target words
    scores: Array  # float32 [pairs, features]: natural logs
    reordering: Array  # float32 [pairs, ORIENTATIONS]: natural logs

    @property
    def size(self) -> int:
        return len(self.groups) - 1

    def take(self, groups: Array) -> Phrases:
        return self._with_pairs(*ragged.take(self.groups, groups))

    def keep(self, wanted: Array) -> Phrases:
        """The same groups, with only the pairs that bool [pairs] marks."""
        return self._with_pairs(ragged.starts_of(wanted)[self.groups], np.flatnonzero(wanted))

    def _with_pairs(self, groups: Array, pairs: Array) -> Phrases:
        word_starts, words = ragged.take(self.word_starts, pairs)
        return Phrases(
            groups, word_starts, self.words[words], self.scores[pairs], self.reordering[pairs]
        )


def join_phrases(parts: Sequence[Phrases]) -> Phrases:
    return Phrases(
        ragged.join([part.groups for part in parts]),
        ragged.join([part.word_starts for part in parts]),
        np.concatenate([part.words for part in parts]),
        np.concatenate([part.scores for part in parts]),
        np.concatenate([part.reordering for part in parts]),
    )


class Options(NamedTuple):
    """The ways to translate spans of a text. Several edges may share a span, or a group."""

    positions: Array  # [edges]: where each span starts in the text's tokens
    lengths: Array  # [edges]
    groups: Array  # [edges]: each span's group in `phrases`
    phrases: Phrases

    def keep(self, wanted: Array) -> Options:
        """Only the edges that bool [edges] marks."""
        return Options(
            self.positions[wanted], self.lengths[wanted], self.groups[wanted], self.phrases
        )

    def without_empty_edges(self) -> Options:
        return self.keep(np.diff(self.phrases.groups)[self.groups] > 0)

    def in_columns(self, columns: Sequence[int], width: int) -> Options:
        """With its first scores in these columns of a new table. The others are zero."""
        scores = np.zeros((len(self.phrases.scores), width), np.float32)
        scores[:, columns] = self.phrases.scores[:, : len(columns)]
        return self._replace(phrases=self.phrases._replace(scores=scores))

    def covers_word(self, tokens: int) -> Array:
        """bool [tokens]: whether each token has an edge of its own."""
        return np.bincount(self.positions[self.lengths == 1], minlength=tokens) > 0


def join_options(parts: Sequence[Options]) -> Options:
    firsts = np.cumsum([0, *(part.phrases.size for part in parts)])
    return Options(
        np.concatenate([part.positions for part in parts]),
        np.concatenate([part.lengths for part in parts]),
        np.concatenate([part.groups + first for part, first in zip(parts, firsts, strict=False)]),
        join_phrases([part.phrases for part in parts]),
    )


def plain_phrases(groups: Array, targets: Sentences, scores: Array) -> Phrases:
    """Pairs with the words of `targets`, one a sentence, and no reordering scores."""
    words = targets.tokens[targets.tokens != BOUNDARY]
    reordering = np.zeros((targets.size, ORIENTATIONS), np.float32)
    return Phrases(
        groups, ragged.starts_of(targets.lengths), words, scores.astype(np.float32), reordering
    )
