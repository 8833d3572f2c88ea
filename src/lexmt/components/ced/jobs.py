"""Scoring entries by the difference of their cross-entropies (Moore and Lewis 2010)."""

import logging
from typing import Any

import numpy as np
import polars as pl

from lexmt.arrays import Array
from lexmt.arrays.sentences import Sentences
from lexmt.arrays.splitting import split_each
from lexmt.arrays.threads import imap
from lexmt.engines.builtin.lm.estimate import estimate
from lexmt.engines.builtin.lm.model import cross_entropy
from lexmt.io.tables import numbered

BINS = 60

log = logging.getLogger(__name__)


def score_entries(
    entries: pl.DataFrame, corpus: dict[str, Sentences], threads: int
) -> pl.DataFrame:
    """The in-domain bigram models come from the corpus, and the general ones from the entries."""
    source, target = (_side_scores(entries[f"{s}_words"], corpus[s], threads) for s in corpus)
    return entries.with_columns(score=source + target)


def _side_scores(terms: pl.Series, corpus: Sentences, threads: int) -> Array:
    distinct, rows = numbered(terms)
    phrases = split_each(distinct)

    def entropies(in_domain: bool) -> Array:
        text = corpus if in_domain else phrases.take(rows)
        return cross_entropy(estimate(text, 2, threads), phrases)

    inside, outside = imap(entropies, (True, False), threads)
    return (inside - outside)[rows]


def select_lowest(
    scored: pl.DataFrame, share: float = 0, count: int | None = None, threshold: float | None = None
) -> pl.DataFrame:
    """Those below a threshold, or else a count or a share of the lowest."""
    wanted = scored["score"].rank("ordinal") <= (
        round(share * len(scored)) if count is None else count
    )
    selected = scored.filter(wanted if threshold is None else scored["score"] < threshold)
    log.info("%s of %s entries selected", f"{len(selected):,}", f"{len(scored):,}")
    return selected


def describe_scores(scored: pl.LazyFrame, selected: pl.LazyFrame) -> dict[str, Any]:
    scores, kept = (
        table.select("score").collect().to_series().to_numpy() for table in (scored, selected)
    )
    counts, edges = np.histogram(scores, BINS)
    histogram = {
        "title": "Cross-entropy difference",
        "note": "in bits per token; the blue part is kept",
        "low": edges[0],
        "high": edges[-1],
        "counts": counts.tolist(),
        "kept": np.histogram(kept, edges)[0].tolist(),
        "cut": float(kept.max()) if len(kept) else None,
    }
    return {"histograms": [histogram]}
