"""The 1-best translation of single words."""

import polars as pl

from lexmt.arrays.keyed import Keyed


def best_entries(lexicon: pl.LazyFrame) -> pl.LazyFrame:
    """For each single word, from all entries: denoising would drop the names that should stay."""
    words = lexicon.filter(~pl.col("source_words").str.contains(" ", literal=True))
    return words.unique("source_words", keep="first", maintain_order=True)


def rank_words(lexicon: pl.LazyFrame) -> Keyed:
    best = best_entries(lexicon).select("source_words", "target").collect()
    return Keyed.of(best["source_words"], texts=best["target"])
