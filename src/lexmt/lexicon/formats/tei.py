"""A FreeDict dictionary in TEI XML."""

from collections.abc import Iterator
from itertools import product

import polars as pl

from lexmt.io.source import Source
from lexmt.io.structured import Element, elements, text_of
from lexmt.languages import Pair
from lexmt.lexicon.entries import pair_table


def recognises(source: Source) -> bool:
    return source.mentions(r"tei-c\.org/ns|<TEI\b")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    rows = (row for entry in elements(source, "entry") for row in _translations(entry, []))
    return pair_table(rows, source.two_languages(), pair)


def _translations(sense: Element, headwords: list[str]) -> Iterator[tuple[str, str]]:
    """A sense may have a headword of its own. Examples and idioms, one level down, are skipped."""
    headwords = [text_of(orth) for orth in sense.iterfind("{*}form/{*}orth")] or headwords
    yield from product(headwords, map(text_of, sense.iterfind("{*}cit[@type='trans']/{*}quote")))
    for inner in sense.iterchildren("{*}sense", "{*}hom"):
        yield from _translations(inner, headwords)
