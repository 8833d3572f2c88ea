"""The entries that denoising dropped from a pair's lexicons."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from lexmt.report.tables import FORMULA

IN_PAGE = 20_000  # of each lexicon, so that the page can still be mailed


def _dropped(lexicon: pl.LazyFrame) -> pl.LazyFrame:
    rule = pl.col("dropped_by").cast(pl.String).alias("rule")
    return lexicon.filter(pl.col("dropped_by").is_not_null()).select("source", "target", rule)


def shown_entries(lexicon: pl.DataFrame) -> list[tuple[str, ...]]:
    """Source, target and rule. If there are too many, they are evenly spread over the lexicon."""
    dropped = _dropped(lexicon.lazy()).collect()
    return dropped.gather_every(1 + max(len(dropped) - 1, 0) // IN_PAGE).rows()


def write_dropped(lexicons: Mapping[str, pl.LazyFrame], path: Path) -> None:
    """All of them, as TSV. `lexicons` are by their titles."""
    tables = (_dropped(one).with_columns(lexicon=pl.lit(title)) for title, one in lexicons.items())
    text = pl.all().str.replace_all(r"[\t\r\n]", " ").str.replace(f"^({FORMULA})", "'$1")
    pl.concat(tables).select(text).sink_csv(path, separator="\t", quote_style="never")
