"""A table whose rows are found by the hashes of their keys. It opens memory-mapped, at any size."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
lazy from lexmt.arrays.spelling import hash_texts, spelling_of


class Keyed(NamedTuple):
    hashes: Array  # int64 [keys], ascending; 64 bits tell billions of keys apart
    starts: Array  # int64 [keys + 1]: the rows of each, in the order in which they were given
    numbers: Array  # float32 [rows, columns]
    letters: Array  # uint8: the rows' texts in UTF-8, if they have any
    text_starts: Array  # int64 [rows + 1]

    @classmethod
    def of(
        cls, keys: Iterable[str] | Array, numbers: Array | None = None, texts: Iterable[str] = ()
    ) -> Keyed:
        """Here and below, keys are texts or their hashes."""
        hashes = _hashes(keys)
        order = np.argsort(hashes, kind="stable")
        distinct, firsts = np.unique(hashes[order], return_index=True)
        letters, text_starts = spelling_of(texts)
        if len(text_starts) > 1:
            text_starts, places = ragged.take(text_starts, order)
            letters = letters[places]
        table = np.empty((len(order), 0)) if numbers is None else numbers[order]
        return cls(
            distinct, np.append(firsts, len(order)), table.astype(np.float32), letters, text_starts
        )

    def _runs(self, keys: Iterable[str] | Array) -> tuple[Array, Array]:
        hashes = _hashes(keys)
        at = self.hashes.searchsorted(hashes)
        found = self.hashes.take(at, mode="clip") == hashes if len(self.hashes) else 0
        first = self.starts[at]
        return first, self.starts[at + found] - first

    def has(self, keys: Iterable[str] | Array) -> Array:
        return self._runs(keys)[1] > 0

    def rows(self, keys: Iterable[str] | Array) -> tuple[Array, Array]:
        """int64 [keys + 1] starts, into the numbers of all the keys' rows."""
        first, counts = self._runs(keys)
        return ragged.starts_of(counts), ragged.expand(first, counts)

    def texts(self, rows: Array) -> list[str]:
        letters = self.letters.data
        bounds = zip(
            self.text_starts[rows].tolist(), self.text_starts[rows + 1].tolist(), strict=True
        )
        return [str(letters[start:stop], "utf-8") for start, stop in bounds]

    def first_texts(self, keys: Iterable[str] | Array) -> list[str | None]:
        """For each key, the text of its first row, if it has a row."""
        first, counts = self._runs(keys)
        found = iter(self.texts(first[counts > 0]))
        return [next(found) if count else None for count in counts.tolist()]

    def first_numbers(self, keys: Iterable[str] | Array, default: float) -> Array:
        """float32 [keys]: the first column of each key's first row."""
        first, counts = self._runs(keys)
        values = np.full(len(first), default, np.float32)
        values[counts > 0] = self.numbers[first[counts > 0], :1].ravel()
        return values


def _hashes(keys: Iterable[str] | Array) -> Array:
    return keys if isinstance(keys, np.ndarray) else hash_texts(keys)
