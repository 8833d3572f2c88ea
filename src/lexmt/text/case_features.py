"""The evidence for the case of each output word: the word, its neighbours, and the source line.

Nothing here looks beyond a word's own line.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, Sentences
from lexmt.text.brackets import QUOTATION_MARKS
from lexmt.text.capitals import caseless
from lexmt.text.symbols import LITERAL, PLACEHOLDER, symbol_of

# The cases of a word: file, File or OpenGL, FILE, iPhone. A number or a sign is caseless.
LOWER, TITLE, UPPER, MIXED, CASELESS = range(5)
CASES = 4  # that can be predicted
SENTENCE_ENDS = frozenset(".!?。！？؟।۔።")
# Where a word stands. A capital says little of a word, except in the last of these places.
FIRST, AFTER_SENTENCE, AFTER_SIGN, INSIDE = range(4)
_OPENING_SIGNS = QUOTATION_MARKS.union(":(-–—•*¿¡")
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Word(NamedTuple):
    """What is needed of one entry of a vocabulary. As a table, each field is an array."""

    key: int  # the same in any case
    case: int
    first_case: int  # the same, except that an identifier has one too
    ending: int
    length: int
    is_word: int  # or a number, or something that stands for one
    ends_sentence: int
    opens: int  # whether it is a sign after which a sentence may start


def case_of(token: str) -> int:
    if token.islower():
        return LOWER
    letters = [letter for letter in token if letter.isupper() or letter.islower()]
    if not letters:
        return CASELESS
    if letters[0].islower():
        return MIXED
    return UPPER if len(letters) > 1 and token.isupper() else TITLE


def key_of(word: str) -> int:
    spelt = word.encode(errors="surrogatepass")
    return zlib.crc32(spelt) << 31 ^ zlib.adler32(spelt)


@lru_cache(1 << 17)
def _describe(token: str) -> Word:
    symbol = symbol_of(token)
    word = symbol or caseless(token)
    case = CASELESS if symbol else case_of(token)
    return Word(
        key_of(word),
        case,
        LOWER if symbol == LITERAL and token.removeprefix(LITERAL)[:1].islower() else case,
        key_of(word[-3:]),
        len(word),
        symbol in (PLACEHOLDER, LITERAL) or (not symbol and any(map(str.isalnum, word))),
        token in SENTENCE_ENDS,
        token in _OPENING_SIGNS,
    )


def table_of(vocabulary: Sequence[str]) -> Array:
    """int64 [words, the fields of `Word`]"""
    return np.array(list(map(_describe, vocabulary)), np.int64, order="F")


def field_of(table: Array, name: str) -> Array:
    return table[:, Word._fields.index(name)]


class Text:
    """A tokenised text, with an array [tokens] for each fact about its tokens."""

    def __init__(self, text: Sentences, table: Array | None = None) -> None:
        """`table` is that of its vocabulary, if it is at hand."""
        self.tokens, self.starts = text.tokens, text.starts
        self.table = table_of(text.vocabulary) if table is None else table
        self.key, self.case = self.column("key"), self.column("case")
        self.line = np.minimum(np.cumsum(self.tokens == BOUNDARY) - 1, text.size - 1)
        self.place = self._places()

    def column(self, name: str, positions: Array | slice = slice(None)) -> Array:
        return field_of(self.table, name)[self.tokens[positions]]

    def _places(self) -> Array:
        word, boundary, end = (
            np.roll(_latest(marked), 1)
            for marked in (
                self.column("is_word"),
                self.tokens == BOUNDARY,
                self.column("ends_sentence"),
            )
        )
        after_sign = np.roll(self.column("opens"), 1) > 0
        choices = [FIRST, AFTER_SENTENCE, AFTER_SIGN]
        return np.select([word <= boundary, end > word, after_sign], choices, INSIDE)

    def near(self, positions: Array, step: int) -> Array:
        """The keys of the tokens `step` places on, or of the boundary if the line ends first."""
        lines = self.line[positions]
        return self.key[np.clip(positions + step, self.starts[lines], self.starts[lines + 1])]

    def count(self, marked: Array) -> Array:
        """[lines]: how many of its tokens each has that bool [tokens] marks."""
        return ragged.row_sums(marked[:-1], self.starts)

    def nearest(self, marked: Array, lines: Array, positions: Array) -> Array:
        """The marked position in each line that is nearest to a position, or else 0."""
        found = np.concatenate([[0], np.flatnonzero(marked), [len(marked) - 1]])
        after = np.clip(np.searchsorted(found, positions), 1, len(found) - 1)
        both = np.stack([found[after - 1], found[after]])
        inside = (both > self.starts[lines]) & (both < self.starts[lines + 1])
        distances = np.where(inside, np.abs(both - positions), len(marked))
        best = np.take_along_axis(both, distances.argmin(axis=0)[None], axis=0)[0]
        return np.where(inside.any(axis=0), best, 0)


def _latest(marked: Array) -> Array:
    """[tokens]: the last marked position up to each token."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked)), 0))


def repeats(source: Text, target: Text) -> Array:
    """[target tokens]: the position of the same word in the source line, or else 0."""
    words = np.flatnonzero((source.case != CASELESS) & (source.column("length") > 1))
    # Of several, one inside a sentence comes first, since its case says more.
    words = words[np.argsort(-source.place[words], kind="stable")]
    keys, firsts = np.unique(combined([source.line[words], source.key[words]]), return_index=True)
    if not len(keys):
        return np.zeros(len(target.tokens), np.int64)
    wanted = combined([target.line, target.key])
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, words[firsts[at]], 0)


def combined(columns: Sequence[Array]) -> Array:
    """uint64: one hash of each row of some columns of integers, which may be tables too."""
    total = np.zeros(columns[-1].shape, np.uint64)
    for column in columns:
        total = (total ^ total >> 29 ^ column.astype(np.uint64)) * _MIX + _MIX
    return total


class Evidence:
    """About some lines and their translations, which are in the engine's words."""

    def __init__(self, source: Text, target: Text) -> None:
        self.source, self.target = source, target
        self.repeated = repeats(source, target)
        # Capitals inside the source's sentences, on words that the translation does not repeat.
        self._capitals = (source.case != LOWER) & (source.case != CASELESS)
        self._capitals &= source.place > AFTER_SENTENCE
        small = source.count((source.case == LOWER) & (source.column("length") > 3))
        self._heading = np.where(small > 0, 0, np.minimum(source.count(self._capitals), 3))
        self._capitals[self.repeated] = False

    def may_differ(self) -> Array:
        """bool [target tokens]: where there is a reason for a word to leave its usual case."""
        target = self.target
        capitals = self.source.count(self._capitals)[target.line]
        return (target.place != INSIDE) | (self.repeated > 0) | (capitals > 0)

    def features(self, at: Array, habit: Array) -> dict[str, list[Array]]:
        """The columns of each feature, for the target's tokens `at`, whose words have these habits."""
        source, target = self.source, self.target
        lines, word, place = target.line[at], target.key[at], target.place[at]
        before, after = target.near(at, -1), target.near(at, 1)
        # Where the word would be in the source, if the two lines ran evenly side by side.
        first, length = source.starts[lines], np.diff(source.starts)[lines]
        across = first + (at - target.starts[lines]) * length // np.diff(target.starts)[lines]
        capital = source.nearest(self._capitals, lines, across)
        distance = np.where(capital > 0, np.minimum(np.abs(capital - across), 4), 5)
        openings = (source.place <= AFTER_SENTENCE) & (source.column("is_word") > 0)
        opening = source.nearest(openings, lines, np.where(place == FIRST, first, across))
        same = self.repeated[at]
        repeat = np.where(same > 0, source.case[same], CASELESS)
        repeat_opens = (same > 0) & (source.place[same] <= AFTER_SENTENCE)
        start, heading = source.column("first_case", opening), self._heading[lines]
        last = source.key[source.starts[lines + 1] - 1]
        capital_case = source.case[capital]
        # What a word's neighbours say of the first word holds only for sources that start alike.
        lead = np.where(place == FIRST, start, CASELESS)
        return {
            "habit": [habit],
            "place": [place, start],
            "repeat": [repeat, repeat_opens],
            "before": [before, word, lead],
            "after": [word, after, lead],
            "word": [word, place == INSIDE, lead],
            "habit in place": [habit, place, start],
            "word in place": [word, place, start],
            "habit and repeat": [habit, repeat, repeat_opens, place == INSIDE],
            "word and repeat": [word, repeat, repeat_opens, lead],
            "ending": [target.column("ending", at), habit == 0, lead],
            "previous and habit": [before, habit % CASES, start],
            "two before": [target.near(at, -2), before, lead],
            "next": [after, place, lead],
            "next in place": [word, after, place, start],
            "heading": [heading, habit % CASES, place, target.column("length", at) > 3],
            "capital": [capital_case, distance, habit],
            "capital's word": [source.key[capital], capital_case, word, lead],
            "line's end": [last, place, start],
            "line's start": [source.key[opening], place, start],
        }


def keys_of(words: Sequence[str]) -> Array:
    return np.array([key_of(caseless(word)) for word in words], np.int64)


def openings(tokens: Sequence[str]) -> list[int]:
    """The first word of each sentence."""
    found, waiting = [], True
    for at, token in enumerate(tokens):
        if waiting and _describe(token).is_word:
            found.append(at)
            waiting = False
        waiting = waiting or token in SENTENCE_ENDS
    return found
