"""Looking up a few rows of a large table, without a pass over all of it."""

import numpy as np
import polars as pl

from lexmt.arrays import Array, ragged


class Keyed:
    """A table whose first column is its key. One that is stored `by_key` opens without a sort."""

    def __init__(self, table: pl.DataFrame) -> None:
        self._table = table if table.to_series().is_sorted() else by_key(table)
        self._keys = self._table.to_series()

    def __len__(self) -> int:
        return len(self._table)

    def _runs(self, keys: pl.Series) -> tuple[Array, Array]:
        """For each key, its first row and its number of rows."""
        first, stop = (
            self._keys.search_sorted(keys, side).to_numpy() for side in ("left", "right")
        )
        return first.astype(np.int64), (stop - first).astype(np.int64)

    def has(self, keys: pl.Series) -> Array:
        return self._runs(keys)[1] > 0

    def rows(self, keys: pl.Series) -> pl.DataFrame:
        """All that have one of the keys."""
        return self._table[ragged.expand(*self._runs(keys.unique().sort()))]

    def values(self, keys: pl.Series) -> pl.Series:
        """For each key, the second column of its first row, or null."""
        first, counts = self._runs(keys)
        return self._table.to_series(1).gather(pl.Series(first).set(pl.Series(counts == 0), None))


def by_key(table: pl.DataFrame) -> pl.DataFrame:
    """Rows with the same key keep their order."""
    return table.sort(table.columns[0], maintain_order=True)
