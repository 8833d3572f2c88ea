"""Which ending a translation takes, given the source word's own ending and the two words before it.

The language model has nothing to say of a word that it has never seen. But the aligned corpus shows
that what follows "of" tends to end as a genitive does, and what ends in "s" as a plural.
"""

import numpy as np
import polars as pl

from lexmt.arrays import Array
from lexmt.arrays.sentences import BOUNDARY, RESERVED
from lexmt.engine.phrases.index import PhraseIndex
from lexmt.io.keyed import Keyed

CUES = ("own", "previous", "earlier")
SCHEMA = {"cue_and_ending": pl.String, "fit": pl.Float32}
_RARE = 300  # only words that are rarer than this behave as unknown ones do
_ENDINGS, _FEWEST = 80, 30  # the commonest endings are told apart; a cue needs so many cases
_PRIOR = 50.0  # cases' worth of the endings' overall distribution that each cue starts with


def ending_of(words: pl.Expr) -> pl.Expr:
    return words.str.extract(r"^\S*?(\S{1,2})(?: |$)")


def cues(words: pl.Expr) -> dict[str, pl.Expr]:
    """For each of a text's tokens. None looks beyond the start of its line."""
    earlier = pl.when(words.shift(1) != RESERVED[BOUNDARY]).then(words.shift(2))
    values = (words.str.tail(2), words.shift(1), earlier)
    return {
        name: f"{name} " + value.fill_null("") for name, value in zip(CUES, values, strict=True)
    }


def learn_endings(index: PhraseIndex) -> pl.DataFrame:
    """`fit` is the pointwise mutual information of a cue and an ending."""
    source, target = index.corpus.source, index.corpus.target
    counts = index.word_counts[source.tokens]
    at = np.flatnonzero((np.diff(source.link_starts) == 1) & (counts > 0) & (counts < _RARE))
    words = pl.DataFrame({"word": pl.Series(index.source_vocabulary).gather(source.tokens)})
    endings = pl.select(ending_of(pl.lit(pl.Series(index.target_vocabulary)))).to_series()
    linked = endings.gather(target.tokens[source.links[source.link_starts[at]]])
    cases = words.select(**cues(pl.col("word")))[at].with_columns(ending=linked).drop_nulls()
    overall = cases.group_by("ending").len().sort("len", "ending", descending=True).head(_ENDINGS)
    overall = overall.select("ending", share=pl.col("len") / len(cases))
    cases = cases.unpivot(list(CUES), index="ending", value_name="cue")
    totals = cases.group_by("cue").agg(total=pl.len()).filter(pl.col("total") >= _FEWEST)
    together = cases.group_by("cue", "ending").len()
    table = totals.join(overall, how="cross").join(together, ["cue", "ending"], "left")
    chance = (pl.col("len").fill_null(0) + _PRIOR * pl.col("share")) / (pl.col("total") + _PRIOR)
    both, fit = pl.concat_str("cue", "ending", separator=" "), (chance / pl.col("share")).log()
    return table.select(cue_and_ending=both, fit=fit.cast(pl.Float32))


def ending_fit(pairs: pl.DataFrame, endings: Keyed) -> Array:
    """[pairs]: the sum over their `CUES` of how well each fits their `ending`."""
    fits = (endings.values(pairs[name] + " " + pairs["ending"]).fill_null(0) for name in CUES)
    return np.sum([fit.to_numpy() for fit in fits], axis=0)
