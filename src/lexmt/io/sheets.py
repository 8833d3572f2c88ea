"""Tables as people save them: TSV, CSV with any separator, and Excel workbooks."""

import csv
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator

import polars as pl
from python_calamine import CalamineError, CalamineWorkbook

from lexmt.errors import InputError
from lexmt.io.files import check_expansion, without_controls
from lexmt.io.source import WORKBOOKS, Source
from lexmt.io.tables import numbered_lines

SCHEMA = pl.Schema({"line": pl.UInt32(), "cells": pl.List(pl.String)})
_SEPARATORS = ("\t", ";", ",", "|")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?', re.IGNORECASE)


def read_sheet(source: Source, quoted: bool = True) -> Iterator[pl.DataFrame]:
    """Blocks of the rows that are not empty: the `line`, and its `cells` without outer spaces.

    Without `quoted`, every quote in a tab-separated file is text.
    """
    if source.suffix in WORKBOOKS:
        yield _trimmed(_frame(_workbook_rows(source)))
    elif (separator := source.separator or find_separator(source)) in ("\t", " "):
        for lines in numbered_lines(source.blocks()):
            yield _split(lines, separator, quoted)
    else:
        yield _trimmed(_frame(_csv_rows(source, separator)))


def _trimmed(rows: pl.DataFrame) -> pl.DataFrame:
    rows = rows.with_columns(pl.col("cells").list.eval(pl.element().str.strip_chars()))
    return rows.filter(pl.col("cells").list.join("") != "")


def find_separator(source: Source) -> str:
    """The one that gives most of the first lines the same number of cells, or else a space."""
    head = source.head
    if hint := _EXCEL_HINT.fullmatch(head[0] if head else ""):
        return hint[1]
    lines = [line for line in head if not line.startswith("#")] or head
    if sum("\t" in line.strip() for line in lines) * 2 >= len(lines):
        return "\t"
    agreeing = {}
    for separator in _SEPARATORS:
        widths = Counter(
            len(next(csv.reader([line[:10_000]], delimiter=separator))) for line in lines
        )
        agreeing[separator] = max((n for width, n in widths.items() if width > 1), default=0)
    best = [separator for separator in _SEPARATORS if agreeing[separator] == max(agreeing.values())]
    spaced = sum(len(line.split()) == 2 for line in lines)
    if not agreeing[best[0]] or agreeing[best[0]] < spaced / 2:
        return " "
    if len(best) > 1:
        next(source.blocks(), None)  # lines that end in CR alone are the likelier cause
        raise InputError(
            f"{source.path}, line 1: the separator could be {best[0]!r} or {best[1]!r}. "
            "Say which with the setting `separator`."
        )
    return best[0]


def _split(lines: pl.DataFrame, separator: str, quoted: bool) -> pl.DataFrame:
    """A line is a row. Quotes around a whole cell are Excel's; any other quote is text."""
    text = pl.col("text").str
    rows = lines.select(
        "line", cells=text.split("\t") if separator == "\t" else text.extract_all(r"\S+")
    )
    if quoted and lines["text"].str.contains('"', literal=True).any():
        return _trimmed(rows.with_columns(pl.col("cells").list.eval(unquoted(pl.element()))))
    return _trimmed(rows) if lines["text"].str.contains(r"[^\S\t]").any() else rows


def is_quoted(cell: pl.Expr) -> pl.Expr:
    return cell.str.contains(r'^"(?:[^"]|"")*"$')


def unquoted(cell: pl.Expr) -> pl.Expr:
    bare = cell.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"', literal=True)
    return pl.when(is_quoted(cell)).then(bare).otherwise(cell)


def _csv_rows(source: Source, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = (f"{line}\n" for line in source.lines())
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if line > 1 or not _EXCEL_HINT.fullmatch(separator.join(cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{source.path}, line {line}: a quoted cell is not closed properly ({error}). "
            'A quote inside a quoted cell is written "".'
        ) from None


def _workbook_rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    if zipfile.is_zipfile(source.path):
        with zipfile.ZipFile(source.path) as archive:
            sizes = [info.file_size for info in archive.infolist()]
        check_expansion(source.path, source.path.stat().st_size, sum(sizes))
    try:
        book = CalamineWorkbook.from_path(source.path)
        sheets = {
            n: book.get_sheet_by_name(n, load_merged_cells=False).to_python(skip_empty_area=False)
            for n in book.sheet_names
        }
    except (CalamineError, OSError) as error:
        raise InputError(f"{source.path}: cannot be read as a workbook: {error}") from None
    filled = [name for name, rows in sheets.items() if rows]
    if source.sheet not in filled and (source.sheet or len(filled) != 1):
        raise InputError(
            f"{source.path}: say which sheet to read with the setting `sheet`. "
            f"Those with content are: {', '.join(filled) or 'none'}."
        )
    for line, row in enumerate(sheets[source.sheet or filled[0]], 1):
        yield line, [without_controls(_cell_text(cell)) for cell in row]


def _cell_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _frame(rows: Iterable[tuple[int, list[str]]]) -> pl.DataFrame:
    """A cell's own line breaks and tabs become spaces."""
    joined = [(line, "\0".join(cells)) for line, cells in rows]
    frame = pl.DataFrame(joined, {"line": pl.UInt32, "cells": pl.String}, orient="row")
    return frame.with_columns(pl.col("cells").str.replace_all(r"[\t\n]", " ").str.split("\0"))
