"""Two-column word lists and glossaries: TSV, CSV, MUSE's space-separated pairs, or a workbook."""

import logging

import polars as pl

from lexmt.errors import InputError
from lexmt.io.columns import read_two_columns
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.lexicon.entries import Kind
from lexmt.text.scripts import SAMPLE, looks_swapped

log = logging.getLogger(__name__)


def read(source: Source, pair: Pair) -> pl.DataFrame:
    rows = read_two_columns(source, pair)
    whole = (pl.col("source") != "") & (pl.col("target") != "")
    if len(halves := rows.filter(~whole)):
        message = "%s, line %d: skipped, since a side is empty (%d rows in all)."
        log.warning(message, source.path, halves["line"][0], len(halves))
    rows = rows.filter(whole)
    sample = rows.gather_every(len(rows) // SAMPLE + 1)
    if looks_swapped(sample["source"].to_list(), sample["target"].to_list(), pair):
        order = source.languages[::-1] if source.languages else pair[::-1]
        raise InputError(
            f"{source.path}, line {rows['line'][0]}: by their scripts, the columns are swapped. "
            f"Correct the header, or give the setting `languages: [{', '.join(order)}]`."
        )
    for side in ("source", "target"):  # lists for transliteration put a space after every letter
        if sample[side].str.contains(r"^\S( \S)*$").all() and sample[side].str.contains(" ").any():
            rows = rows.with_columns(pl.col(side).str.replace_all(" ", "", literal=True))
    return rows.select("source", "target", kind=pl.lit(Kind.DICTIONARY.value, pl.UInt8))
