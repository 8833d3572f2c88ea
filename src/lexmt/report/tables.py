"""A table, and its exports. Whatever a cell holds stays text in each of them."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tabulate import LATEX_ESCAPE_RULES, tabulate

from lexmt.evaluate.summary import cells
from lexmt.io.outputs import write_lines

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_LATEX = str.maketrans(
    LATEX_ESCAPE_RULES
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after \\ these would be its arguments
    | {"|": r"\textbar{}"}
)


class Table(NamedTuple):
    name: str  # of its files
    title: str
    header: list[str]
    rows: list[list[str]]

    @property
    def numeric(self) -> list[bool]:
        """For each column."""
        columns = zip(*self.rows, strict=True)
        return [all(_NUMBER.fullmatch(cell) for cell in column if cell) for column in columns]


def table_of(name: str, title: str, rows: Sequence[Mapping[str, Any]]) -> Table:
    """`rows` all have the same keys."""
    texts = [[" ".join(cell.split()) for cell in cells(row).values()] for row in rows]
    return Table(name, title, list(rows[0]) if rows else [], texts)


def _escaped(table: Table, escape: Callable[[str], str]) -> list[list[str]]:
    return [
        [c if _NUMBER.fullmatch(c) else escape(c) for c in row]
        for row in (table.header, *table.rows)
    ]


def _written(table: Table, style: str, escape: Callable[[str], str]) -> list[str]:
    sides = ["right" if numeric else "left" for numeric in table.numeric]
    return tabulate(
        _escaped(table, escape), "firstrow", style, disable_numparse=True, colalign=sides
    ).split("\n")


def as_tsv(table: Table) -> list[str]:
    """An apostrophe goes before what a spreadsheet would take for a formula or for quoting."""
    return list(map("\t".join, _escaped(table, lambda cell: re.sub(r'^(?=[-=+@"])', "'", cell))))


def as_markdown(table: Table) -> list[str]:
    def escape(cell: str) -> str:
        return re.sub(
            r"[&<>$~]", lambda m: f"&#{ord(m[0])};", re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", cell)
        )

    return _written(table, "pipe", escape)


def as_latex(table: Table) -> list[str]:
    """With the rules of the package booktabs. Its cells are escaped here, so the library must not."""
    lines = _written(table, "latex_raw", lambda cell: cell.translate(_LATEX))
    rules = iter([r"\toprule", r"\midrule", r"\bottomrule"])
    return [next(rules) if line == r"\hline" else line for line in lines]


EXPORTS = {"tsv": as_tsv, "md": as_markdown, "tex": as_latex}


def write_exports(table: Table, folder: Path) -> None:
    for ending, lines in EXPORTS.items():
        write_lines(folder / f"{table.name}.{ending}", lines(table))
