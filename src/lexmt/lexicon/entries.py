"""The two tables that readers produce, and the kinds of source that they tell apart."""

from collections.abc import Iterable
from enum import IntEnum

import polars as pl


class Kind(IntEnum):
    """From the most reliable to the least."""

    DICTIONARY = 0  # wordnets, dictionaries and glossaries
    TITLE = 1  # of an encyclopaedia article; mostly names
    REDIRECTION = 2  # and aliases
    AUTOMATIC = 3  # machine translations


# Translations, the best of each source term first.
PAIRS = {"source": pl.String, "target": pl.String, "kind": pl.UInt8}
# Words by meaning. The senses of all files are pooled, and paired through their synsets.
SENSES = {
    "synset": pl.String,
    "side": pl.UInt8,  # 0 for the source language, 1 for the target
    "lemma": pl.String,
    "kind": pl.UInt8,
    "sense_number": pl.UInt32,  # in WordNet, or 0 if it is there without one; otherwise null
    "degree": pl.UInt32,  # edges of the synset in BabelNet's graph, or null
}


def pair_table(rows: Iterable[tuple[str, str]], kind: Kind = Kind.DICTIONARY) -> pl.DataFrame:
    return pl.DataFrame([(*row, kind.value) for row in rows], PAIRS, orient="row")


def tidy(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"\s{2,}|[^\S ]", " ").str.strip_chars()
