"""The entries that a strategy selects for a corpus."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from lexmt.arrays.sentences import Sentences
from lexmt.engine.lm.arpa import write_arpa
from lexmt.engine.lm.estimate import estimate
from lexmt.io.tables import split_words
from lexmt.lexicon.select import entropy_difference, occurring

WORDS = ["source_words", "target_words"]
SIDES_NEEDED = {"cem": 2, "uem": 1}


def matching_sides(entries: pl.DataFrame, corpus: Sequence[Sentences], threads: int) -> pl.Series:
    """How many of each entry's sides occur in `corpus`, which is a source side and a target side."""
    source, target = (
        occurring(entries[c], side, threads) for c, side in zip(WORDS, corpus, strict=True)
    )
    return source.cast(pl.UInt8) + target


def entropy_scores(entries: pl.DataFrame, corpus: Sequence[Sentences], threads: int) -> pl.Series:
    """The in-domain bigram models come from the corpus, and the general ones from the entries."""
    scores = []
    for column, side in zip(WORDS, corpus, strict=True):
        with tempfile.TemporaryDirectory() as folder:
            models = [Path(folder, name) for name in ("corpus.arpa", "lexicon.arpa")]
            for text, path in zip((side, split_words(entries[column])), models, strict=True):
                with path.open("wb") as stream:
                    write_arpa(estimate(text, 2, threads), stream, threads)
            scores.append(entropy_difference(entries[column], *models))
    return scores[0] + scores[1]
