"""Wiktionary, as Wiktextract's JSON lines: translation tables, and short English glosses."""

import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from lexmt import languages
from lexmt.io.source import Source
from lexmt.io.structured import json_lines
from lexmt.languages import Pair
from lexmt.lexicon.entries import pair_table

_GLOSS_WORDS = 3  # a longer gloss is a definition


def recognises(source: Source) -> bool:
    return source.mentions(r'\A\{.*"(lang_code|senses|pos)":')


def read(source: Source, pair: Pair) -> pl.DataFrame:
    rows = []
    for entry in json_lines(source):
        side = languages.side_of(entry.get("lang_code", ""), pair)
        if side is not None and "word" in entry:
            step = 1 - 2 * side
            rows += [
                (entry["word"], other)[::step] for other in _translations(entry, pair[1 - side])
            ]
    return pair_table(rows, pair, pair)


def _translations(entry: dict[str, Any], language: str) -> Iterator[str]:
    senses = entry.get("senses", [])
    for holder in (entry, *senses):
        for item in holder.get("translations", []):
            code = item.get("lang_code") or item.get("code") or ""
            if "word" in item and languages.base(code) == languages.base(language):
                word = item["word"]
                yield from re.split(r" ?/ ?", word) if languages.is_chinese(code) else [word]
    if languages.base(language) == "en":
        for sense in senses:
            if not {"form_of", "alt_of"} & set(sense):
                gloss = re.sub(r"\([^()]*\)", "", "".join(sense.get("glosses", [])[-1:]))
                parts = (part.strip(" .").removeprefix("to ") for part in re.split("[,;]", gloss))
                yield from (part for part in parts if len(part.split()) <= _GLOSS_WORDS)
