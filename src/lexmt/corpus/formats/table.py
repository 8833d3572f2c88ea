"""Sentence pairs in two columns of a TSV or CSV file, or a workbook."""

import polars as pl

from lexmt.corpus.formats import Versions
from lexmt.io.columns import read_two_columns
from lexmt.io.sheets import is_quoted, unquoted
from lexmt.io.source import Source
from lexmt.languages import Pair


def read(source: Source, pair: Pair) -> Versions:
    rows, sides = read_two_columns(source, pair, quoted=False), pl.col("source", "target")
    # Sentences have quotes of their own, so they are Excel's only if all of them fit its rule.
    excel = pl.all_horizontal(is_quoted(sides) | ~sides.str.contains('"', literal=True)).all()
    if source.suffix in (".tsv", ".txt") and rows.select(excel).item():
        rows = rows.with_columns(
            unquoted(pl.col(side)).alias(side) for side in ("source", "target")
        )
    return [rows["source"].to_list()], [rows["target"].to_list()]
