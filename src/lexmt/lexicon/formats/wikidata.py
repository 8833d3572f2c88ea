"""A Wikidata JSON dump: each item's labels and aliases."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from lexmt import languages
from lexmt.io.source import Source
from lexmt.io.structured import json_lines
from lexmt.languages import Pair
from lexmt.lexicon.entries import Kind, Sense, sense_table


def recognises(source: Source) -> bool:
    return source.mentions(r'\A[\[\s]*\{.*"(id": ?"[QP]\d+"|labels":)')


def read(source: Source, pair: Pair) -> pl.DataFrame:
    return sense_table(
        (sense for item in json_lines(source) for sense in _senses(item, pair)), pair
    )


def _senses(item: dict[str, Any], pair: Pair) -> Iterator[Sense]:
    """Of a language's labels, those of the variety that is nearest to the pair's, with their aliases."""
    labels, aliases = (
        {languages.from_wikimedia(code): value for code, value in (item.get(key) or {}).items()}
        for key in ("labels", "aliases")
    )
    found = [languages.closest(language, labels) for language in pair]
    # `mul` is the label for languages that have none of their own.
    if not (all(found) or any(found) and "mul" in labels):
        return
    for language, codes in zip(pair, found, strict=True):
        for code in codes or ["mul"]:
            yield Sense(item["id"], language, labels[code]["value"], Kind.TITLE)
        for code in languages.closest(language, [*codes, *aliases]):
            for alias in aliases.get(code, ()):
                yield Sense(item["id"], language, alias["value"], Kind.REDIRECTION)
