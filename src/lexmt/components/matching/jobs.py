"""Finding the lexicon's terms in the corpus."""

import logging

import polars as pl

from lexmt.arrays.sentences import Sentences, ids_of
from lexmt.arrays.splitting import split_each
from lexmt.arrays.suffixes import occurs
from lexmt.arrays.threads import imap
from lexmt.io.tables import numbered

log = logging.getLogger(__name__)


def occurring(terms: pl.Series, corpus: Sentences, threads: int) -> pl.Series:
    """Whether each term occurs in the corpus as a run of whole tokens."""
    distinct, rows = numbered(terms)
    query = split_each(distinct).tokens_in(ids_of(corpus.vocabulary))
    return pl.Series(occurs(corpus.tokens, query, threads)[rows])


def match_corpus(entries: pl.DataFrame, corpus: dict[str, Sentences], threads: int) -> pl.DataFrame:
    """The entries, with the number of their `sides` that occur in that side of the corpus."""
    source, target = imap(
        lambda side: occurring(entries[f"{side}_words"], corpus[side], threads), corpus, threads
    )
    return entries.with_columns(sides=source.cast(pl.UInt8) + target)


def select_matching(matches: pl.DataFrame, sides: int) -> pl.DataFrame:
    selected = matches.filter(pl.col("sides") >= sides).drop("sides")
    log.info("%s of %s entries selected", f"{len(selected):,}", f"{len(matches):,}")
    return selected
