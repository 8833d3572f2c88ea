"""Which ending a translation takes, given the source word's own ending and the two words before it.

The language model has nothing to say of a word that it has never seen. But the aligned corpus shows
that what follows "of" tends to end as a genitive does, and what ends in "s" as a plural.
"""

import numpy as np
import polars as pl

from lexmt.arrays.sentences import from_tokens
from lexmt.components.guided.cues import cues, ending_of
from lexmt.engines.builtin.phrases.index import PhraseIndex

SCHEMA = {"cue_and_ending": pl.String, "fit": pl.Float32}
_RARE = 300  # only words that are rarer than this behave as unknown ones do
_ENDINGS, _FEWEST = 80, 30  # the commonest endings are told apart; a cue needs so many cases
_PRIOR = 50.0  # cases' worth of the endings' overall distribution that each cue starts with


def learn_endings(index: PhraseIndex) -> pl.DataFrame:
    """`fit` is the pointwise mutual information of a cue and an ending."""
    source, target = index.corpus.source, index.corpus.target
    counts = index.word_counts[source.tokens]
    at = np.flatnonzero((np.diff(source.link_starts) == 1) & (counts > 0) & (counts < _RARE))
    endings = pl.Series(list(map(ending_of, index.target_vocabulary)), dtype=pl.String)
    linked = endings.gather(target.tokens[source.links[source.link_starts[at]]])
    names, found = cues(from_tokens(source.tokens, index.source_vocabulary), at)
    columns = {str(n): pl.Series(names).gather(column) for n, column in enumerate(found.T)}
    cases = pl.DataFrame(columns).with_columns(ending=linked)
    overall = cases.group_by("ending").len().sort("len", "ending", descending=True).head(_ENDINGS)
    overall = overall.select("ending", share=pl.col("len") / len(cases))
    cases = cases.unpivot(list(columns), index="ending", value_name="cue")
    totals = cases.group_by("cue").agg(total=pl.len()).filter(pl.col("total") >= _FEWEST)
    together = cases.group_by("cue", "ending").len()
    table = totals.join(overall, how="cross").join(together, ["cue", "ending"], "left")
    chance = (pl.col("len").fill_null(0) + _PRIOR * pl.col("share")) / (pl.col("total") + _PRIOR)
    both, fit = pl.concat_str("cue", "ending", separator=" "), (chance / pl.col("share")).log()
    return table.select(cue_and_ending=both, fit=fit.cast(pl.Float32))
