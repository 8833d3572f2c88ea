"""A table, and its exports. Whatever a cell holds stays text in each of them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tabulate import tabulate

from lexmt.evaluate.summary import cells
from lexmt.io.outputs import write_lines
from lexmt.report.grid import Grid
from lexmt.report.latex import latex_lines

FORMULA = '[-=+@"]'  # a spreadsheet takes a cell that starts so for a formula, or for quoting
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_HEADINGS = {
    "testset": "Test set",
    "bleu": "BLEU",
    "ter": "TER",
    "oovs": "OOVs",
    "percent": "%",
    "distinct": "Distinct words",
}


class Table(NamedTuple):
    name: str  # of its files
    title: str
    data: Grid  # for programs: all figures, under their keys
    shown: Grid  # for readers


def table_of(
    name: str, title: str, rows: Sequence[Mapping[str, Any]], shown: Grid | None = None
) -> Table:
    """`rows` all have the same keys. By default, readers get them all, under headings."""
    keys = list(rows[0]) if rows else []
    data = Grid(keys, list(map(_texts, rows)))
    if not shown:
        headings = [_HEADINGS.get(key, key.replace("_", " ").capitalize()) for key in keys]
        grouped = [{k: f"{v:,}" if type(v) is int else v for k, v in row.items()} for row in rows]
        keyed = (
            2 if keys[:2] == ["pair", "testset"] else int(keys[:1] == ["pair"] and len(keys) > 4)
        )
        shown = Grid(headings, list(map(_texts, grouped)), keyed)
    return Table(name, title, data, shown)


def _texts(row: Mapping[str, Any]) -> list[str]:
    return [" ".join(cell.split()) for cell in cells(row).values()]


def as_tsv(table: Table) -> list[str]:
    """An apostrophe keeps a cell text in a spreadsheet."""
    return [
        "\t".join(f"'{c}" if re.match(FORMULA, c) and not _NUMBER.fullmatch(c) else c for c in row)
        for row in (table.data.header, *table.data.rows)
    ]


def as_markdown(table: Table) -> list[str]:
    def escape(text: str) -> str:
        return re.sub(
            r"[&<>$~]", lambda m: f"&#{ord(m[0])};", re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", text)
        )

    grid = table.shown
    rows = [list(map(escape, row)) for row in (grid.header, *grid.rows)]
    sides = ["right" if numeric else "left" for numeric in grid.numeric]
    lines = tabulate(rows, "firstrow", "pipe", disable_numparse=True, colalign=sides).split("\n")
    return [*lines, "", escape(grid.note)] if grid.note else lines


def as_latex(table: Table) -> list[str]:
    return latex_lines(table.title, table.shown)


EXPORTS = {"tsv": as_tsv, "md": as_markdown, "tex": as_latex}


def write_exports(table: Table, folder: Path) -> None:
    for ending, lines in EXPORTS.items():
        write_lines(folder / f"{table.name}.{ending}", lines(table))
