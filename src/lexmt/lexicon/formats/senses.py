"""The BabelNet sense dump: a table of `synset_id`, `language`, `lemma` and `source`."""

import re
from itertools import chain

import polars as pl

from lexmt.arrays.threads import imap
from lexmt.errors import InputError
from lexmt.io.sheets import read_sheet
from lexmt.io.source import Source
from lexmt.io.tables import refuse
from lexmt.languages import Pair
from lexmt.lexicon.babelnet.senses import to_senses
from lexmt.lexicon.entries import SENSES

COLUMNS = ["synset_id", "language", "lemma", "source"]
_NUMBERS = ["sense_number", "degree"]  # optional
_HEADER_OR_ROW = re.compile(
    r"""(?i)(?=.*\blemma\b).*\bsynset_id\b|["\s]*(?:bn|wn|wiki):\d+[nvar]"?[\t,;]"""
)


def recognises(source: Source) -> bool:
    return any(map(_HEADER_OR_ROW.match, source.head[:30]))


def read(source: Source, pair: Pair) -> pl.DataFrame:
    blocks = filter(len, read_sheet(source, quoted=source.mentions('"synset_id"')))
    if (first := next(blocks, None)) is None:
        return pl.DataFrame(schema=SENSES)
    header, line = _header(first, source)
    rows = chain([first.filter(pl.col("line") > line)], blocks)
    return pl.concat(
        imap(lambda block: _senses(block, header, source, pair), rows, pl.thread_pool_size())
    )


def _header(rows: pl.DataFrame, source: Source) -> tuple[list[str], int]:
    for line, cells in rows.head(30).rows():
        names = [cell.lower() for cell in cells]
        if COLUMNS[0] in names:
            if missing := [name for name in COLUMNS[:3] if name not in names]:
                raise InputError(f"{source.path}, line {line}: the header has no '{missing[0]}'.")
            return names, line
    return COLUMNS, 0


def _senses(rows: pl.DataFrame, header: list[str], source: Source, pair: Pair) -> pl.DataFrame:
    cells = pl.col("cells").list
    columns = {
        name: cells.get(header.index(name), null_on_oob=True) if name in header else pl.lit("")
        for name in COLUMNS + _NUMBERS
    }
    rows = rows.with_columns(**columns)
    bad = pl.any_horizontal(pl.col(COLUMNS[:3]).is_null()) | (pl.col("synset_id") == "")
    bad |= cells.slice(len(header)).list.join("") != ""
    bad |= pl.any_horizontal(~pl.col(_NUMBERS).fill_null("").str.contains(r"^\d{0,9}$"))
    shown = rows.filter(bad).with_columns(text=cells.join(" "))
    refuse(shown, pl.lit(True), source.path, f"expected {', '.join(header)}")
    return to_senses(rows.with_columns(pl.col(_NUMBERS).cast(pl.UInt32, strict=False)), pair)
