"""Dropping a text table's unwanted rows before any of it is parsed. Most rows are unwanted."""

from collections.abc import Iterable, Iterator

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.hashing import add_byte, find_all, mix, table_of
from lexmt.arrays.jit import kernel, uint64
from lexmt.arrays.spelling import BAR, NEWLINE, SPACE, put

_NO_ROW = 0  # the key of a line that has no source phrase


class Sieve:
    def __init__(self, keys: Array) -> None:
        """For the source phrases that have these hashes, as from `hash_texts`."""
        self._table = table_of(np.append(keys, _NO_ROW), np.arange(len(keys) + 1))

    def __call__(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Rows with another source phrase become empty lines, so that the rest keep their numbers.

        What the reader should judge passes: a line that is no row, or that two chunks share.
        """
        for chunk in chunks:
            first, stop = chunk.find(b"\n") + 1, chunk.rfind(b"\n") + 1
            text, out = np.frombuffer(chunk, np.uint8)[first:stop], np.empty(len(chunk), np.uint8)
            starts, keys = _lines(text)
            size = _sift(text, starts, find_all(self._table, keys) >= 0, out)
            yield chunk[:first] + out[:size].tobytes() + chunk[stop:]


def _lines(text: Array) -> tuple[Array, Array]:
    """int64 [lines + 1]: where each starts. int64 [lines]: the hash of its source phrase."""
    starts = np.append(0, np.flatnonzero(text == NEWLINE) + 1)
    keys = np.full(len(starts) - 1, _NO_ROW)
    _hash_sources(text, starts, keys)
    return starts, keys


@kernel
def _hash_sources(text: Array, starts: Array, keys: Array) -> None:
    for line in range(len(keys)):
        key = 0
        for at in range(starts[line] + 1, starts[line + 1] - 3):
            before = text[uint64(at - 1)]
            if text[uint64(at)] == BAR == text[at + 1] == text[at + 2] and before == SPACE:
                keys[line] = mix(0, key)
                break
            key = add_byte(key, before)


@kernel
def _sift(text: Array, starts: Array, wanted: Array, out: Array) -> int:
    size = 0
    for line in range(len(wanted)):
        for at in range(starts[line] if wanted[line] else starts[line + 1] - 1, starts[line + 1]):
            size = put(out, size, text[uint64(at)])
    return size
