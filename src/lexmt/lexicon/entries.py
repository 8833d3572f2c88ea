"""The two tables that readers produce, and the kinds of source that they tell apart."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import polars as pl

from lexmt import languages
from lexmt.languages import Pair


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


def pair_table(
    rows: pl.DataFrame | Iterable[tuple[str, ...]], codes: Sequence[str], pair: Pair
) -> pl.DataFrame:
    """`PAIRS` from two columns in the languages `codes`, whichever way round `pair` has them."""
    if not (direction := languages.direction_of(codes, pair)):
        return pl.DataFrame(schema=PAIRS)
    if not isinstance(rows, pl.DataFrame):
        rows = pl.DataFrame(list(rows), {"one": pl.String, "other": pl.String}, orient="row")
    kind = pl.lit(Kind.DICTIONARY.value, pl.UInt8)
    source, target = (pl.nth(0), pl.nth(1))[::direction]
    return rows.select(source=source, target=target, kind=kind)


class Sense(NamedTuple):
    synset: str
    language: str
    lemma: str
    kind: Kind = Kind.DICTIONARY
    sense_number: int | None = None


def sense_table(senses: Iterable[Sense], pair: Pair) -> pl.DataFrame:
    """`SENSES` of those that are in one of the pair's languages."""
    rows = (
        (sense.synset, side, sense.lemma, sense.kind.value, sense.sense_number, None)
        for sense in senses
        if (side := languages.side_of(sense.language, pair)) is not None
    )
    return pl.DataFrame(rows, SENSES, orient="row")


def tidy(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"\s{2,}|[^\S ]", " ").str.strip_chars()
