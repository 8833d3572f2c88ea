"""Tokenised text as one array of word ids."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise, repeat
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
lazy from lexmt.arrays.threads import split

BOUNDARY, UNKNOWN = 0, 1
RESERVED = ["\n", "\0"]  # their spellings, which no token of a text can have
_PART = 1 << 17  # tokens


class Sentences(NamedTuple):
    """Sentence `n` lies between the boundaries at `starts[n]` and `starts[n + 1]`."""

    tokens: Array  # int32 [words + sentences + 1]; BOUNDARY first, last, and between sentences
    starts: Array  # int64 [sentences + 1]
    vocabulary: list[str]  # begins with RESERVED

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Array:
        return self.starts[1:] - self.starts[:-1] - 1

    @property
    def sizes(self) -> dict[str, int]:
        distinct = int(np.count_nonzero(np.bincount(self.tokens)[len(RESERVED) :]))
        return {"sentences": self.size, "words": int(self.lengths.sum()), "distinct": distinct}

    def take(self, rows: Array) -> Sentences:
        """The chosen sentences, with the same vocabulary."""
        firsts = self.starts[rows]
        sizes = self.starts[rows + 1] - firsts
        tokens = ragged.gather(self.tokens, np.append(firsts, 0), np.append(sizes, 1))
        return Sentences(tokens, ragged.starts_of(sizes), self.vocabulary)

    def part(self, start: int, stop: int) -> Sentences:
        """A run of sentences, which shares their memory."""
        starts = self.starts[start : stop + 1]
        return Sentences(
            self.tokens[starts[0] : starts[-1] + 1], starts - starts[0], self.vocabulary
        )

    def parts(self) -> Iterator[Sentences]:
        """Runs of sentences that are small enough for work that takes much memory for each token."""
        return (self.part(*bounds) for bounds in split(self.size, len(self.tokens) // _PART))

    def sample(self, tokens: int) -> Sentences:
        """Evenly spaced sentences with up to about so many tokens."""
        step = len(self.tokens) // tokens + 1
        return self.take(np.arange(0, self.size, step)) if step > 1 else self

    def spans(self, positions: Array, lengths: Array) -> Sentences:
        """These runs of tokens, each as a sentence."""
        starts = ragged.starts_of(lengths + 1)
        indices = ragged.expand(positions - 1, lengths + 1)
        tokens = np.append(self.tokens[indices], np.int32(BOUNDARY))
        tokens[starts] = BOUNDARY
        return Sentences(tokens, starts, self.vocabulary)

    def joined(self, positions: Array, lengths: Array) -> tuple[Sentences, Array]:
        """The text with each span as one word, which has spaces inside, and each token's new place."""
        units = encode([" ".join(words)] for words in self.spans(positions, lengths).words())
        both = concatenate([self, units])
        tokens, stays = self.tokens.copy(), np.ones(len(self.tokens), np.bool_)
        tokens[positions] = both.tokens[len(tokens) :: 2]
        stays[ragged.expand(positions + 1, lengths - 1)] = False
        moved = np.cumsum(stays) - 1
        return Sentences(tokens[stays], moved[self.starts], both.vocabulary), moved

    def spans_by_sentence(self, positions: Array, lengths: Array) -> list[list[list[int]]]:
        """For each sentence, the start and stop of these spans among its words."""
        found: list[list[list[int]]] = [[] for _ in range(self.size)]
        rows = np.searchsorted(self.starts, positions) - 1
        starts = positions - self.starts[rows] - 1
        for row, start, length in zip(
            rows.tolist(), starts.tolist(), lengths.tolist(), strict=True
        ):
            found[row].append([start, start + length])
        return found

    def renamed(self, words: Iterable[str]) -> Sentences:
        """The same text with each vocabulary entry respelt. Equal spellings become one word."""
        ids = _growing(RESERVED)
        mapping = np.fromiter(map(ids.__getitem__, words), np.int32)
        return Sentences(mapping[self.tokens], self.starts, list(ids))

    def compact(self) -> Sentences:
        """The same text without the vocabulary entries that it does not use."""
        used = np.bincount(self.tokens, minlength=len(self.vocabulary)) > 0
        used[: len(RESERVED)] = True
        if used.all():
            return self
        mapping = (np.cumsum(used) - 1).astype(np.int32)
        vocabulary = [self.vocabulary[word] for word in np.flatnonzero(used).tolist()]
        return Sentences(mapping[self.tokens], self.starts, vocabulary)

    def tokens_in(self, ids: dict[str, int]) -> Array:
        """`tokens`, numbered as in another vocabulary."""
        return look_up(self.vocabulary, ids)[self.tokens]

    def words(self) -> Iterator[list[str]]:
        flat = np.array(self.vocabulary, object)[self.tokens].tolist()
        return (flat[start + 1 : stop] for start, stop in pairwise(self.starts.tolist()))


def ids_of(vocabulary: Sequence[str]) -> dict[str, int]:
    return dict(zip(vocabulary, count()))


def look_up(words: Iterable[str], ids: dict[str, int]) -> Array:
    return np.fromiter(map(ids.get, words, repeat(UNKNOWN), strict=False), np.int32)


def encode(sentences: Iterable[Iterable[str]]) -> Sentences:
    ids = _growing(RESERVED)
    tokens = array("i", [BOUNDARY])
    for sentence in sentences:
        tokens.extend(map(ids.__getitem__, sentence))
        tokens.append(BOUNDARY)
    return from_tokens(np.array(tokens, np.int32), list(ids))


def concatenate(parts: Sequence[Sentences]) -> Sentences:
    """One text after another. The words of the first keep their ids."""
    ids = _growing(parts[0].vocabulary)
    tokens = [parts[0].tokens]
    for part in parts[1:]:
        tokens.append(np.fromiter(map(ids.__getitem__, part.vocabulary), np.int32)[part.tokens[1:]])
    return from_tokens(np.concatenate(tokens), list(ids))


def from_tokens(tokens: Array, vocabulary: list[str]) -> Sentences:
    return Sentences(tokens, np.flatnonzero(tokens == BOUNDARY), vocabulary)


def _growing(vocabulary: Sequence[str]) -> dict[str, int]:
    return defaultdict(count(len(vocabulary)).__next__, ids_of(vocabulary))
