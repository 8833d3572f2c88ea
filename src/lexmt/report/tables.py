"""A table, and its exports. Whatever a cell holds stays text in each of them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexmt.evaluate.summary import cells
from lexmt.io.outputs import write_lines

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after \\ these would be its arguments
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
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


def _escaped(table: Table, escape: Callable[[str], str]) -> Iterator[list[str]]:
    for row in (table.header, *table.rows):
        yield [cell if _NUMBER.fullmatch(cell) else escape(cell) for cell in row]


def as_tsv(table: Table) -> Iterable[str]:
    """An apostrophe goes before what a spreadsheet would take for a formula or for quoting."""
    return map("\t".join, _escaped(table, lambda cell: re.sub(r'^(?=[-=+@"])', "'", cell)))


def as_markdown(table: Table) -> Iterable[str]:
    def escape(cell: str) -> str:
        return re.sub(
            r"[&<>$~]", lambda m: f"&#{ord(m[0])};", re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", cell)
        )

    header, *rows = _escaped(table, escape)
    rule = ["--:" if numeric else "---" for numeric in table.numeric]
    return (f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def as_latex(table: Table) -> Iterable[str]:
    """With the rules of the package booktabs."""
    header, *rows = (
        " & ".join(row) + r" \\" for row in _escaped(table, lambda cell: cell.translate(_LATEX))
    )
    columns = "".join("r" if numeric else "l" for numeric in table.numeric)
    top = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule"]
    return [*top, *rows, r"\bottomrule", r"\end{tabular}"]


EXPORTS = {"tsv": as_tsv, "md": as_markdown, "tex": as_latex}


def write_exports(table: Table, folder: Path) -> None:
    for ending, lines in EXPORTS.items():
        write_lines(folder / f"{table.name}.{ending}", lines(table))
