"""Reading and denoising a lexicon."""

import logging

import polars as pl

from lexmt.arrays.sentences import Sentences
from lexmt.io.source import Source
from lexmt.lexicon.denoise import denoise, funnel, kept
from lexmt.lexicon.read import read_lexicons
from lexmt.text.restoration import Restoration, with_lexicon
from lexmt.text.tokenise import Tokenisers

_USUALLY = 0.75  # more than half, since a title gives its first word a capital too

log = logging.getLogger(__name__)


def read_and_denoise(
    sources: list[Source], leave_out: list[str], tokenisers: Tokenisers, rules: dict[str, bool]
) -> pl.DataFrame:
    table = denoise(read_lexicons(sources, tokenisers.pair, leave_out), tokenisers, rules)
    log.info(", ".join(f"{name} {count:,}" for name, count in funnel(table).items()))
    return table


def keep_entries(lexicon: pl.LazyFrame) -> pl.LazyFrame:
    return kept(lexicon).select("source", "target", "source_words", "target_words", "files")


def repeat(entries: pl.LazyFrame, copies: int) -> pl.LazyFrame:
    return entries.with_columns(copies=copies)


def case_entries(lexicon: pl.LazyFrame, words: Sentences, restoration: Restoration) -> Restoration:
    return with_lexicon(restoration, usual_capitals(lexicon, words.vocabulary))


def usual_capitals(lexicon: pl.LazyFrame, known: list[str]) -> dict[str, str]:
    """The form of each target word outside `known` that the entries mostly write with a capital."""
    forms = (
        kept(lexicon)
        .select(form=pl.col("target_cased").str.split(" "))
        .explode("form", empty_as_null=False)
    )
    counts = forms.group_by("form").len().with_columns(word=pl.col("form").str.to_lowercase())
    usual = pl.col("len") >= _USUALLY * pl.col("len").sum().over("word")
    found = counts.filter(usual, pl.col("form") != pl.col("word"), ~pl.col("word").is_in(known))
    return dict(found.sort("word").select("word", "form").collect().rows())
