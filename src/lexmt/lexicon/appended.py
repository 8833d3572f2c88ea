"""The rows that components add to the training text."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from lexmt.arrays.sentences import Sentences
from lexmt.arrays.splitting import split_each
from lexmt.errors import InputError
from lexmt.io.tables import join_words
from lexmt.stages.calls import load
from lexmt.text.tokenise import Tokenisers, folded

SIDES = ("source", "target")


def appended(
    tables: Sequence[Path], tokenisers: Tokenisers, wanted: str
) -> tuple[pl.Series, np.ndarray]:
    """One column of several tables, and the rows to take of it.

    A row that two tables have is taken as many times as the more generous one asks.
    """
    words = [f"{side}_words" for side in SIDES]
    columns = dict.fromkeys([*words, wanted, "copies"])
    parts = [
        _complete(load(pl.LazyFrame, path), tokenisers).select(*columns).collect()
        for path in tables
    ]
    rest = pl.exclude("copies").first()
    table = pl.concat(parts).group_by(words, maintain_order=True).agg(rest, pl.col("copies").max())
    return table[wanted], np.repeat(np.arange(len(table)), table["copies"].to_numpy())


def appended_words(tables: Sequence[Path], side: str, tokenisers: Tokenisers) -> Sentences:
    texts, rows = appended(tables, tokenisers, f"{side}_words")
    return split_each(texts).take(rows)


def _complete(table: pl.LazyFrame, tokenisers: Tokenisers) -> pl.LazyFrame:
    """A component may give raw text alone and, for the language model, only the target."""
    given = table.collect_schema().names()
    if "target" not in given:
        raise InputError(
            f"A component's table needs the column `target`, but it has: {', '.join(given)}."
        )
    if "source" not in given:
        table = table.with_columns(source=pl.lit(""))
    for side, tokeniser in zip(SIDES, tokenisers, strict=True):
        if f"{side}_words" not in given:
            lines = table.select(pl.col(side).fill_null("")).collect().to_series()
            table = table.with_columns(join_words(folded(tokeniser(lines))).alias(f"{side}_words"))
    return table.with_columns(
        copies=(pl.col("copies") if "copies" in given else pl.lit(1)).cast(pl.Int64)
    )
