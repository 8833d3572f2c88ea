"""Tokenised input lines, and what the corpus knows of their words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, UNKNOWN, Sentences, concatenate, encode
from lexmt.mwe.match import Matcher, joined
from lexmt.system.draft import Draft, Piece
from lexmt.text.protect import SYMBOLS, TAG
from lexmt.text.tokenise import folded

BOUND = "⟦term⟧"  # the word that stands for a binding term, so that nothing else matches it


class Source(NamedTuple):
    lines: Sequence[str]
    cased: Sentences
    text: Sentences  # the same tokens as the engine's words
    hidden: Array  # bool [tokens]: to be taken as unknown, whatever the corpus says
    unknown: Array  # int64 [unknown words, 2]: position and length; a split word has several tokens
    unknown_words: list[str]  # in their own case

    def has(self, *words: str) -> Array:
        """bool [tokens]: where any of these words is."""
        return np.array([word in words for word in self.text.vocabulary])[self.text.tokens]

    @property
    def ordinary(self) -> Array:
        """bool [tokens]: the words that may be translated freely."""
        return ~self.has(self.text.vocabulary[BOUNDARY], BOUND, *SYMBOLS)

    @property
    def walls(self) -> Array:
        """Nothing moves across a tag, so the words that a pair of tags holds stay inside it."""
        return np.flatnonzero(self.has(self.text.vocabulary[BOUNDARY], TAG))

    def tokens_in(self, ids: dict[str, int]) -> Array:
        return np.where(self.hidden, UNKNOWN, self.text.tokens_in(ids)).astype(np.int32)

    def tokens_at(self, positions: Array) -> list[str]:
        return [self.cased.vocabulary[word] for word in self.cased.tokens[positions].tolist()]

    def with_unknown(self, unknown: Array) -> "Source":
        """`unknown` is bool [tokens]."""
        positions = np.flatnonzero(unknown & self.ordinary)
        spans = np.column_stack([positions, np.ones_like(positions)])
        return self._replace(unknown=spans, unknown_words=self.tokens_at(positions))

    def joining(self, matcher: Matcher, count: Callable[[str], int]) -> "Source":
        """Each expression as one token, if `count` says that the corpus translates it as one."""
        positions, lengths, _ = matcher.find(self.text)
        found = self.text.spans(positions, lengths).words()
        seen = np.array([count(" ".join(words)) > 0 for words in found], bool)
        cased, moved = joined(self.cased, positions[seen], lengths[seen])
        return new_source(self.lines, cased, moved[self.has(BOUND)])

    def split_unknown(self, split: Callable[[str], Sequence[str]]) -> "Source":
        """Each unknown word as the parts that `split` gives for it."""
        parts = encode(map(split, self.unknown_words))
        both = concatenate([self.cased, parts])
        at = self.unknown[:, 0]
        firsts, sizes = np.arange(len(self.cased.tokens)), np.ones(len(self.cased.tokens), np.int64)
        firsts[at], sizes[at] = parts.starts[:-1] + len(firsts), parts.lengths
        moved = ragged.starts_of(sizes)
        cased = Sentences(
            both.tokens[ragged.expand(firsts, sizes)], moved[self.cased.starts], both.vocabulary
        )
        text = _engine_words(cased, moved[:-1][self.has(BOUND)])
        hidden = np.repeat(self.hidden & (sizes == 1), sizes)
        unknown = np.column_stack([moved[at], sizes[at]])
        return Source(self.lines, cased, text, hidden, unknown, self.unknown_words)

    def drafts(self, pieces: Iterable[list[Piece]]) -> list[Draft]:
        """From the pieces of each line's translation."""
        return list(map(Draft, self.lines, self.cased.words(), pieces, self._unknown_by_line()))

    def _unknown_by_line(self) -> Iterator[list[list[int]]]:
        cuts = np.searchsorted(self.unknown[:, 0], self.text.starts)
        for first, (a, b) in zip(self.text.starts + 1, pairwise(cuts), strict=False):
            yield (np.cumsum(self.unknown[a:b], axis=1) - first).tolist()


def new_source(lines: Sequence[str], cased: Sentences, bound: Array) -> Source:
    """`bound` are the positions of binding terms."""
    hidden = np.zeros(len(cased.tokens), np.bool_)
    return Source(lines, cased, _engine_words(cased, bound), hidden, np.empty((0, 2), np.int64), [])


def _engine_words(cased: Sentences, bound: Array) -> Sentences:
    text = folded(cased)
    text.tokens[bound] = len(text.vocabulary)
    return text._replace(vocabulary=[*text.vocabulary, BOUND])
