"""Words as UTF-8: hashing them, and writing the formats that have many millions of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.hashing import add_byte, mix
from lexmt.arrays.jit import inline, int64, kernel, uint64

TAB, NEWLINE, SPACE, MINUS, POINT, ZERO, EXPONENT, BAR = b"\t\n -.0e|"
NUMBER = 24  # bytes that one takes, at most
_CONTINUATION = 0b10  # the high bits of every byte of a character but its first
_BUFFER = 1 << 22  # bytes


class Spelling(NamedTuple):
    letters: Array  # uint8
    starts: Array  # int64 [words + 1]

    @property
    def longest(self) -> int:
        return int(np.diff(self.starts).max(initial=0))


def spelling_of(vocabulary: Iterable[str]) -> Spelling:
    words = list(vocabulary)
    letters = np.frombuffer(bytearray("".join(words), "utf-8", "surrogatepass"), np.uint8)
    starts = ragged.starts_of(np.fromiter(map(len, words), np.int64, len(words)))  # in characters
    if starts[-1] < len(letters):
        starts = np.append(np.flatnonzero(letters >> 6 != _CONTINUATION), len(letters))[starts]
    return Spelling(letters, starts)


def code_points(texts: Iterable[str]) -> tuple[Array, Array]:
    """int64 [texts + 1] starts, and int32 [characters]."""
    listed = list(texts)
    codes = np.frombuffer("".join(listed).encode("utf-32-le", "surrogatepass"), np.int32).copy()
    return ragged.starts_of(np.fromiter(map(len, listed), np.int64, len(listed))), codes


def hash_texts(texts: Iterable[str]) -> Array:
    """int64 [texts]."""
    spelling = spelling_of(texts)
    rows = np.arange(len(spelling.starts))
    return _hashed(spelling, rows[:-1], rows, spaced=False)


def hash_phrases(
    vocabulary: Sequence[str], words: Array, starts: Array, spaced: bool = True
) -> Array:
    """What `hash_texts` gives for each row of words, with or without spaces between them."""
    return _hashed(spelling_of(vocabulary), words, starts, spaced)


def _hashed(spelling: Spelling, words: Array, starts: Array, spaced: bool) -> Array:
    hashes = np.empty(len(starts) - 1, np.int64)
    _hash_rows(spelling, words.astype(np.int64), starts, spaced, hashes)
    return hashes


@kernel
def _hash_rows(
    spelling: Spelling, words: Array, starts: Array, spaced: bool, hashes: Array
) -> None:
    for row in range(len(hashes)):
        state = 0
        for at in range(starts[row], starts[row + 1]):
            if spaced and at > starts[row]:
                state = add_byte(state, SPACE)
            for letter in range(spelling.starts[words[at]], spelling.starts[words[at] + 1]):
                state = add_byte(state, spelling.letters[letter])
        hashes[row] = mix(0, state)


def written(
    write: Callable[[int, int, Array], tuple[int, int]], start: int, stop: int, longest: int
) -> Iterator[Array]:
    """The bytes of some rows, in pieces. No row has more than `longest`.

    `write(row, room, out)` adds rows until it has over `room` bytes, and returns its row and size.
    """
    while start < stop:
        out = np.empty(_BUFFER + longest, np.uint8)
        start, size = write(start, _BUFFER, out)
        yield out[:size]


# Each of these writes at `out[at]`, and returns the place after what it wrote.


@inline
def skip_spaces(text: Array, at: int) -> int:
    while text[uint64(at)] <= SPACE and text[uint64(at)] != NEWLINE:
        at += 1
    return at


@inline
def put(out: Array, at: int, byte: int) -> int:
    out[uint64(at)] = byte
    return at + 1


@inline
def put_word(out: Array, at: int, spelling: Spelling, word: int) -> int:
    for letter in range(spelling.starts[word], spelling.starts[word + 1]):
        at = put(out, at, spelling.letters[uint64(letter)])
    return at


@inline
def _put_digits(out: Array, at: int, value: int, count: int) -> int:
    rest = uint64(value)
    for place in range(at + count - 1, at - 1, -1):
        put(out, place, ZERO + int64(rest % uint64(10)))
        rest //= uint64(10)
    return at + count


@inline
def put_integer(out: Array, at: int, value: int) -> int:
    """One that is not negative."""
    count, power = 1, 10
    while power <= value:
        count, power = count + 1, power * 10
    return _put_digits(out, at, value, count)


@inline
def put_real(out: Array, at: int, value: float) -> int:
    """To seven decimals, with an exponent if it is small."""
    if value < 0:
        at = put(out, at, MINUS)
    size, exponent = abs(value) * 1.0, 0
    while 0 < size < (1 if exponent else 0.1):
        size, exponent = size * 10, exponent + 1
    whole, decimals = divmod(int64(size * 1e7 + 0.5), 10**7)
    at = put_integer(out, at, whole)
    if decimals:
        at = _put_digits(out, put(out, at, POINT), decimals, 7)
        while out[at - 1] == ZERO:
            at -= 1
    return put_integer(out, put(out, put(out, at, EXPONENT), MINUS), exponent) if exponent else at
