"""Du, Way and Zydron's (2016) three ways to choose the entries that suit a corpus."""

import polars as pl

from lexmt.arrays.sentences import Sentences, ids_of
from lexmt.arrays.splitting import split_each
from lexmt.arrays.suffixes import occurs
from lexmt.io.tables import numbered


def occurring(terms: pl.Series, corpus: Sentences, threads: int) -> pl.Series:
    """Whether each term occurs in the corpus as a run of whole tokens."""
    distinct, rows = numbered(terms)
    query = split_each(distinct).tokens_in(ids_of(corpus.vocabulary))
    return pl.Series(occurs(corpus.tokens, query, threads)[rows])


def lowest(
    scores: pl.Series, share: float = 0.25, count: int | None = None, threshold: float | None = None
) -> pl.Series:
    """Which entries CED keeps: those below a threshold, or else a count or share of the lowest."""
    if threshold is not None:
        return scores < threshold
    return scores.rank("ordinal") <= (round(share * len(scores)) if count is None else count)
