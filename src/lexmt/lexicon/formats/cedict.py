"""CC-CEDICT: `TRADITIONAL SIMPLIFIED [pin1 yin1] /gloss; gloss/next sense/`."""

import re

import polars as pl

from lexmt import languages
from lexmt.io.source import Source
from lexmt.io.tables import all_lines, refuse
from lexmt.languages import Pair
from lexmt.lexicon.entries import pair_table

_ENTRY = r"^\s*(?P<traditional>\S+)\s+(?P<simplified>\S+)\s+\[.*?\]+\s+/(?P<glosses>.*)/\s*$"
# Glosses that describe a word rather than translate it. Most hold Chinese or bracketed pinyin.
_REMARK = r"[\p{Han}\[\]]|^(CL:|(\w+ )?variant of |see |also (pr|written)|classifier for |used in |surname$)"
_BRACKETS = r"\([^()]*\)"


def recognises(source: Source) -> bool:
    head = [line for line in source.head if not line.startswith("#")]
    return sum(bool(re.match(_ENTRY, line)) for line in head) * 2 > len(head)


def read(source: Source, pair: Pair) -> pl.DataFrame:
    lines = all_lines(source.blocks())
    lines = lines.filter(~pl.col("text").str.contains(r"^\s*#"))
    rows = lines.with_columns(pl.col("text").str.extract_groups(_ENTRY).struct.unnest())
    refuse(rows, pl.col("glosses").is_null(), source.path, "not a CC-CEDICT entry")
    gloss = pl.col("glosses").str
    rows = (
        rows.with_columns(gloss.replace_all(_BRACKETS, "").str.replace_all(_BRACKETS, ""))
        .with_columns(gloss.extract_all("[^/;]+"))
        .explode("glosses", empty_as_null=False)
        # "Paris, capital of France" and "surname Li" each hold a name; verbs start with "to".
        .with_columns(gloss.strip_chars().str.replace(r"^(\p{Lu}[^,]*), .*", "$1"))
        .with_columns(
            surname=gloss.starts_with("surname "), position=pl.int_range(pl.len()).over("line")
        )
        .with_columns(gloss.replace(r"^(to|surname|lit\.|fig\.|abbr\. for) +", ""))
        .filter(~gloss.contains(_REMARK))
        .sort("surname", "position", maintain_order=True)
    )
    chinese = "traditional" if "Hant" in map(languages.script, pair) else "simplified"
    return pair_table(rows.select(chinese, "glosses"), ["zh", "en"], pair)
