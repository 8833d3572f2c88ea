"""Du, Way and Zydron's (2016) three ways to choose the entries that suit a corpus."""

import math
from pathlib import Path

import kenlm
import numpy as np
import polars as pl

from lexmt.arrays.sentences import Sentences, ids_of
from lexmt.arrays.suffixes import occurs
from lexmt.io.tables import split_words


def occurring(terms: pl.Series, corpus: Sentences, threads: int) -> pl.Series:
    """Whether each term occurs in the corpus as a run of whole tokens."""
    distinct = terms.unique()
    query = split_words(distinct).tokens_in(ids_of(corpus.vocabulary))
    return terms.is_in(distinct.filter(occurs(corpus.tokens, query, threads)).implode())


def entropy_difference(terms: pl.Series, in_domain: Path, general: Path) -> pl.Series:
    """Cross-entropy under one ARPA model less that under another (Moore and Lewis 2010).

    It is in bits per token, where the end of the term counts as a token.
    """
    distinct = terms.unique()
    lines = distinct.to_list()
    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    inside, outside = (
        np.fromiter(map(kenlm.Model(str(path), config).score, lines), np.float64, len(lines))
        for path in (in_domain, general)
    )
    tokens = distinct.str.count_matches(" ", literal=True).to_numpy() + 2
    bits = (outside - inside) * math.log2(10) / tokens
    return terms.replace_strict(distinct, pl.Series(bits), return_dtype=pl.Float64)


def lowest(
    scores: pl.Series, share: float = 0.25, count: int | None = None, threshold: float | None = None
) -> pl.Series:
    """Which entries CED keeps: those below a threshold, or else a count or share of the lowest."""
    if threshold is not None:
        return scores < threshold
    return scores.rank("ordinal") <= (round(share * len(scores)) if count is None else count)
