"""Dropping a text table's unwanted rows before any of it is parsed. Most rows are unwanted."""

from collections.abc import Iterable, Iterator

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.hashing import clear, find, intern, mix
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.spelling import BAR, NEWLINE, SPACE, put


class Sieve:
    def __init__(self, sources: list[str]) -> None:
        self._table = np.empty((2 << len(sources).bit_length(), 2), np.int64)
        rows = "".join(f"{source} ||| \n" for source in sources).encode()
        _enter(np.frombuffer(rows, np.uint8), self._table)

    def __call__(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Rows with another source phrase become empty lines, so that the rest keep their numbers.

        What the reader should judge passes: a line that is no row, or that two chunks share.
        """
        for chunk in chunks:
            first, stop = chunk.find(b"\n") + 1, chunk.rfind(b"\n") + 1
            out = np.empty(len(chunk), np.uint8)
            size = _sift(np.frombuffer(chunk, np.uint8)[first:stop], self._table, out)
            yield chunk[:first] + out[:size].tobytes() + chunk[stop:]


@inline
def _row(text: Array, at: int) -> tuple[bool, int, int]:
    """Whether the line has a source phrase, its hash, and the start of the next line."""
    key = 0
    while text[at] != NEWLINE and not _ends_field(text, at):
        key, at = (key ^ text[at]) * 0x100000001B3 + 1, at + 1
    whole = text[at] != NEWLINE
    while text[at] != NEWLINE:
        at += 1
    return whole, mix(0, key), at + 1


@inline
def _ends_field(text: Array, at: int) -> bool:
    return text[at] == SPACE and text[at + 1] == BAR and text[at + 2] == BAR and text[at + 3] == BAR


@kernel
def _enter(text: Array, table: Array) -> None:
    clear(table, len(table))
    at = 0
    while at < len(text):
        _, key, at = _row(text, at)
        intern(table, len(table), key, 0)


@kernel
def _sift(text: Array, table: Array, out: Array) -> int:
    at = size = 0
    while at < len(text):
        whole, key, stop = _row(text, at)
        for place in range(stop - 1 if whole and find(table, len(table), key) < 0 else at, stop):
            size = put(out, size, text[place])
        at = stop
    return size
