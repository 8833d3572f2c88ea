"""The entries that a strategy selects for a corpus."""

from collections.abc import Sequence

import polars as pl

from lexmt.arrays import Array
from lexmt.arrays.sentences import Sentences
from lexmt.arrays.splitting import split_each
from lexmt.arrays.threads import imap
from lexmt.engine.lm.estimate import estimate
from lexmt.engine.lm.model import cross_entropy
from lexmt.io.tables import numbered
from lexmt.lexicon.select import occurring

WORDS = ["source_words", "target_words"]
SIDES_NEEDED = {"cem": 2, "uem": 1}


def matching_sides(entries: pl.DataFrame, corpus: Sequence[Sentences], threads: int) -> pl.Series:
    """How many of each entry's sides occur in `corpus`, which is a source side and a target side."""
    sides = zip(WORDS, corpus, strict=True)
    source, target = imap(
        lambda side: occurring(entries[side[0]], side[1], threads), sides, threads
    )
    return source.cast(pl.UInt8) + target


def entropy_scores(entries: pl.DataFrame, corpus: Sequence[Sentences], threads: int) -> pl.Series:
    """The in-domain bigram models come from the corpus, and the general ones from the entries.

    An entry's score is the difference of its cross-entropies under them (Moore and Lewis 2010).
    """
    source, target = (
        _side_scores(entries[c], side, threads) for c, side in zip(WORDS, corpus, strict=True)
    )
    return source + target


def _side_scores(terms: pl.Series, corpus: Sentences, threads: int) -> pl.Series:
    distinct, rows = numbered(terms)

    phrases = split_each(distinct)

    def entropies(in_domain: bool) -> Array:
        text = corpus if in_domain else phrases.take(rows)
        return cross_entropy(estimate(text, 2, threads), phrases)

    inside, outside = imap(entropies, (True, False), threads)
    return pl.Series((inside - outside)[rows])
