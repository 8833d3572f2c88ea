"""The 1-best translation of single words, for replacing unknown ones after decoding."""

from collections.abc import Callable, Collection
from pathlib import Path

import polars as pl

from lexmt.io.keyed import Keyed, by_key
from lexmt.io.tables import load_table

_USUALLY = 0.75  # more than half, since a title gives its first word a capital too


def best_entries(lexicon: pl.DataFrame) -> pl.DataFrame:
    """For each single word, from all entries: denoising would drop the names that should stay."""
    words = lexicon.filter(~pl.col("source_words").str.contains(" ", literal=True))
    return words.unique("source_words", keep="first", maintain_order=True)


def one_best(lexicon: pl.DataFrame) -> pl.DataFrame:
    return by_key(best_entries(lexicon).select(word="source_words", target="target"))


def look_up_in(path: Path) -> Callable[[Collection[str]], dict[str, str]]:
    """`path` holds a `one_best` table."""
    table = Keyed(load_table(path))
    return lambda words: dict(table.rows(pl.Series(list(words), dtype=pl.String)).rows())


def usual_capitals(entries: pl.DataFrame, known: Collection[str]) -> dict[str, str]:
    """The form of each target word outside `known` that the entries mostly write with a capital."""
    forms = entries.select(form=pl.col("target_cased").str.split(" ")).explode(
        "form", empty_as_null=False
    )
    counts = forms.group_by("form").len().with_columns(word=pl.col("form").str.to_lowercase())
    usual = pl.col("len") >= _USUALLY * pl.col("len").sum().over("word")
    found = counts.filter(
        usual, pl.col("form") != pl.col("word"), ~pl.col("word").is_in(list(known))
    )
    return dict(found.sort("word").select("word", "form").rows())
