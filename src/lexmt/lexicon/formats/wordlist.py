"""Two-column word lists and glossaries: TSV, CSV, MUSE's space-separated pairs, or a workbook."""

import logging

import polars as pl

from lexmt.errors import InputError
from lexmt.io.columns import read_two_columns
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.lexicon.entries import Kind
from lexmt.lexicon.status import Status, combined, is_status_field, status_in
from lexmt.text.scripts import SAMPLE, looks_swapped

_SIDES = ("source", "target")
_SEMICOLON, _SLASH = "[;；؛]", r" / |\|"

log = logging.getLogger(__name__)


def read(source: Source, pair: Pair) -> pl.DataFrame:
    rows = _with_status(read_two_columns(source, pair, also=is_status_field), source)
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
    return _alternatives(rows).select(
        "source", "target", pl.lit(Kind.DICTIONARY.value, pl.UInt8).alias("kind"), "status"
    )


def _with_status(rows: pl.DataFrame, source: Source) -> pl.DataFrame:
    """From the further columns. A term that is not translated needs only one side."""
    fields, found = rows.columns[3:], []
    if not fields:
        return rows.with_columns(status=pl.lit(Status.PLAIN.value, pl.UInt8))
    unknown: dict[str, int] = {}  # with the first line of each
    for line, _, _, *cells in rows.iter_rows():
        said = list(map(status_in, fields, cells, strict=True))
        found.append(combined(set(said)).value)
        if None in said:
            unknown.setdefault(cells[said.index(None)], line)
    for value, line in list(unknown.items())[:5]:
        log.warning(
            "%s, line %d: the status %r is unknown, so its terms are used.",
            source.path,
            line,
            value,
        )
    rows = rows.select("line", "source", "target", status=pl.Series(found, dtype=pl.UInt8))
    term = pl.when(pl.col("source") != "").then("source").otherwise("target")
    kept = pl.when(pl.col("status") == Status.UNTRANSLATED.value).then(term)
    return rows.with_columns(source=kept.otherwise("source"), target=kept.otherwise("target"))


def _alternatives(rows: pl.DataFrame) -> pl.DataFrame:
    """A row for each of a cell's terms, as in `Kurzbefehl; Tastenkürzel`.

    A slash or a bar divides a cell only if the other has none, since `On / Off` is one term.
    """
    if not rows.select(
        pl.any_horizontal(pl.col(_SIDES).str.contains(f"{_SEMICOLON}|{_SLASH}")).any()
    ).item():
        return rows
    lists = {}
    for side, other in (_SIDES, _SIDES[::-1]):
        cell = pl.col(side)
        marked = (
            pl.when(pl.col(other).str.contains(r"[/|]"))
            .then(cell)
            .otherwise(cell.str.replace_all(_SLASH, ";"))
        )
        terms = (
            marked.str.replace_all(_SEMICOLON, ";")
            .str.split(";")
            .list.eval(pl.element().filter(pl.element().str.contains(r"\S")))
        )
        whole = (
            (cell == pl.col(other))
            | cell.str.contains(r"&#?\w+;|\([^()]*;")
            | (terms.list.len() < 2)
        )
        lists[side] = pl.when(whole).then(pl.concat_list(cell)).otherwise(terms)
    rows = rows.with_columns(**lists)
    return rows.explode("source", empty_as_null=False).explode("target", empty_as_null=False)
