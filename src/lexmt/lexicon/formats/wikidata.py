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
    labels = {code: label["value"] for code, label in (item.get("labels") or {}).items()}
    lacking = {0, 1} - {languages.side_of(code, pair) for code in labels}
    if len(lacking) == 1 and "mul" in labels:  # the label for languages that have none of their own
        labels[pair[lacking.pop()]] = labels["mul"]
    if not lacking:
        for code, label in labels.items():
            yield Sense(item["id"], code, label, Kind.TITLE)
        for code, aliases in (item.get("aliases") or {}).items():
            yield from (
                Sense(item["id"], code, alias["value"], Kind.REDIRECTION) for alias in aliases
            )
