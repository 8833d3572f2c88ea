"""Tokenised input, and what the corpus knows of its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, UNKNOWN, Sentences, concatenate, encode, from_tokens
from lexmt.text.case_features import SENTENCE_ENDS
from lexmt.text.symbols import SYMBOLS, TAG
from lexmt.text.tokenise import folded
from lexmt.translation.hypothesis import DEFAULT, Hypothesis, Segment

BOUND = "⟦term⟧"  # the word that stands for a binding term, so that nothing else matches it
LONGEST = 500  # tokens that are searched as one sentence; the search takes memory for each


class SourceText(NamedTuple):
    cased: Sentences
    text: Sentences  # the same tokens as the engine's words
    hidden: Array  # bool [tokens]: to be taken as unknown, whatever the corpus says
    unknown: Array  # int64 [unknown words, 2]: position and length; a split word has several tokens
    unknown_words: list[str]  # in their own case
    terms: Sequence[list[str]] = ()  # the translations of each binding term
    kind: str = DEFAULT  # of the weights that it takes

    @classmethod
    def of(cls, cased: Sentences) -> SourceText:
        hidden = np.zeros(len(cased.tokens), np.bool_)
        return cls(cased, folded(cased), hidden, np.empty((0, 2), np.int64), [])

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

    def with_tokens(self, cased: Sentences, bound: Array) -> SourceText:
        """With other tokens, of which those at the positions `bound` are binding terms."""
        new = SourceText.of(cased)
        new.text.tokens[bound] = len(new.text.vocabulary)
        text = new.text._replace(vocabulary=[*new.text.vocabulary, BOUND])
        return new._replace(text=text, terms=self.terms, kind=self.kind)

    def with_unknown(self, unknown: Array) -> SourceText:
        """`unknown` is bool [tokens]."""
        positions = np.flatnonzero(unknown & self.ordinary)
        spans = np.column_stack([positions, np.ones_like(positions)])
        return self._replace(unknown=spans, unknown_words=self.tokens_at(positions))

    def joining(self, positions: Array, lengths: Array, count: Callable[[str], int]) -> SourceText:
        """Each of these spans as one token, if `count` says that the corpus translates it as one."""
        found = self.text.spans(positions, lengths).words()
        seen = np.array([count(" ".join(words)) > 0 for words in found], bool)
        cased, moved = self.cased.joined(positions[seen], lengths[seen])
        return self.with_tokens(cased, moved[self.has(BOUND)])

    def split_unknown(self, split: Callable[[str], Sequence[str]]) -> SourceText:
        """Each unknown word as the parts that `split` gives for it."""
        parts = encode(map(split, self.unknown_words))
        both = concatenate([self.cased, parts])
        at = self.unknown[:, 0]
        firsts, sizes = np.arange(len(self.cased.tokens)), np.ones(len(self.cased.tokens), np.int64)
        firsts[at], sizes[at] = parts.starts[:-1] + len(firsts), parts.lengths
        moved = ragged.starts_of(sizes)
        tokens = both.tokens[ragged.expand(firsts, sizes)]
        cased = Sentences(tokens, moved[self.cased.starts], both.vocabulary)
        return self.with_tokens(cased, moved[:-1][self.has(BOUND)])._replace(
            hidden=np.repeat(self.hidden & (sizes == 1), sizes),
            unknown=np.column_stack([moved[at], sizes[at]]),
            unknown_words=self.unknown_words,
        )

    def hypotheses(self, segments: Iterable[list[Segment]]) -> Iterator[Hypothesis]:
        """From the segments of each sentence's translation. Their lines are left for the caller to add."""
        unknown = self.text.spans_by_sentence(*self.unknown.T)
        for row in zip(self.cased.words(), segments, unknown, strict=True):
            yield Hypothesis("", *row)


def cut_long_lines(cased: Sentences) -> tuple[Sentences, Array]:
    """The lines in parts of at most `LONGEST` tokens, and int64 [lines + 1] starts into those parts.

    A long line is cut after the last full stop that fits, if there is one.
    """
    cuts: list[int] = []
    if len(long := np.flatnonzero(cased.lengths > LONGEST)):
        ends = np.array([word in SENTENCE_ENDS for word in cased.vocabulary])[cased.tokens]
    for row in long:
        at = cased.starts[row] + 1
        while cased.starts[row + 1] - at > LONGEST:
            stops = np.flatnonzero(ends[at : at + LONGEST])
            at += stops[-1] + 1 if len(stops) else LONGEST
            cuts.append(at)
    parts = from_tokens(np.insert(cased.tokens, np.array(cuts, int), BOUNDARY), cased.vocabulary)
    return parts, np.arange(cased.size + 1) + np.searchsorted(cuts, cased.starts, "right")
