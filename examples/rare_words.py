"""The strategy `rare`: append the entries for words that the corpus has seen seldom or never."""

from collections import Counter

import polars as pl

from lexmt.arrays.sentences import Sentences
from lexmt.components import Component


def rare_entries(entries: pl.DataFrame, corpus: Sentences, below: int) -> pl.DataFrame:
    counts = Counter(word for sentence in corpus.words() for word in sentence)
    rare = [counts[term] < below and " " not in term for term in entries["source_words"]]
    return entries.filter(pl.Series(rare))


class Rare(Component):
    """Appends the lexicon's entries for rare words."""

    name = "rare"
    schema = {"below": {"type": "integer", "minimum": 1, "default": 3}}
    needs_lexicon = True

    def training_pairs(self, system):
        return system.stage(
            rare_entries,
            entries=system.entries,
            corpus=system.words["source"],
            below=self.settings["below"],
        )
