"""An Open Multilingual Wordnet tab file: `00002312-a`, `pol:lemma` and a word on each line."""

import re
from collections.abc import Iterator

import polars as pl

from lexmt.errors import InputError
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.lexicon.entries import Sense, sense_table

_ROW = re.compile(r"\s*(\d{8}-[nvasr])\t+([^\t]+)\t?([^\t]*)")


def recognises(source: Source) -> bool:
    return any(map(_ROW.match, source.head))


def read(source: Source, pair: Pair) -> pl.DataFrame:
    return sense_table(_senses(source), pair)


def _senses(source: Source) -> Iterator[Sense]:
    language = (source.languages or [""])[0]  # for rows that name none
    for number, line in enumerate(source.lines(), 1):
        if line.startswith("#"):
            language = language or "".join(line.split("\t")[1:2])
        elif row := _ROW.match(line):
            own, _, kind = row[2].rpartition(":")
            if kind == "lemma":
                yield Sense(row[1].replace("-s", "-a"), own or language, row[3].replace("_", " "))
        elif line.strip():
            raise InputError(f"{source.path}, line {number}: expected a synset, a type and a word.")
