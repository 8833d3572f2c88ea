"""A table for a paper: it needs only booktabs, and fits the width of the line that it is put in."""

import math
import re
from collections.abc import Iterator
from itertools import groupby

from tabulate import LATEX_ESCAPE_RULES

from lexmt.report.grid import Grid

_ESCAPES = str.maketrans(
    LATEX_ESCAPE_RULES
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # after \\ these would be its arguments
    | {"|": r"\textbar{}", "±": r"$\pm$", '"': r"\texttt{\char34}", "-": "{-}"}
)
_NARROW, _LETTER, _CAPITAL = 0.3, 0.52, 0.78  # widths in em
_PADDING = r"\ifdim\linewidth>32em 0.5em\else 0.35em\fi"  # on each side of a column
_SHORT = 10  # characters; longer text may wrap
_LINES = 40  # of a tabular, which cannot break across pages


def latex_lines(title: str, grid: Grid) -> list[str]:
    """The `keyed` columns become a line above each block. A long table is several tabulars."""
    header, numeric = grid.header[grid.keyed :], grid.numeric[grid.keyed :]
    columns = list(zip(*(row[grid.keyed :] for row in grid.rows), strict=True))
    kinds = _column_kinds(header, columns, numeric)
    # \raggedright, in the last cell of a row, takes over the \\ that would end the row.
    ending = r" \tabularnewline" if kinds[-1].startswith("p") else r" \\"

    def line(row: list[str], is_heading: bool = False) -> str:
        texts = []
        for cell, kind in zip(row, kinds, strict=True):
            if kind == "r":
                texts.append(_stacked(cell) if is_heading else _figure(cell))
            else:
                texts.append(_escaped(cell) if kind == "l" else rf"\raggedright {_breakable(cell)}")
        return " & ".join(texts) + ending

    lines = [f"% {' '.join(title.split())}. It needs the package booktabs."]
    lines.append(rf"\begingroup\small\setlength{{\tabcolsep}}{{{_PADDING}}}")
    for number, part in enumerate(_parts(grid)):
        lines += [r"\par\medskip"] * bool(number)
        lines += [rf"\noindent\begin{{tabular}}{{@{{}}{''.join(kinds)}@{{}}}}", r"\toprule"]
        lines.append(line(header, is_heading=True))
        for key, rows in groupby(part, lambda row: row[: grid.keyed]):
            lines.append(r"\midrule")
            if key:
                name = rf"\textit{{{_escaped(', '.join(key))}}}"
                lines.append(rf"\multicolumn{{{len(kinds)}}}{{@{{}}l}}{{{name}}} \\")
            lines += [line(row[grid.keyed :]) for row in rows]
        lines += [r"\bottomrule", r"\end{tabular}"]
    if grid.note:
        lines.append(rf"\par\smallskip\noindent{{\footnotesize {_escaped(grid.note)}\par}}")
    return [*lines, r"\endgroup"]


def _column_kinds(
    header: list[str], columns: list[tuple[str, ...]], numeric: list[bool]
) -> list[str]:
    """Columns of long text share what the others leave of the line, if they need that much."""
    widths, wrapping = [], []
    for heading, column, is_numeric in zip(header, columns, numeric, strict=True):
        texts = [*column, *(_halves(heading) if is_numeric else [heading])]
        widths.append(max(map(_width, texts)) * (1 if is_numeric else 1.1))
        wrapping.append(not is_numeric and max(map(len, texts)) > _SHORT)
    wanted = sum(width for width, wraps in zip(widths, wrapping, strict=True) if wraps)
    taken = sum(widths) - wanted
    room = rf"\linewidth-{taken + 0.5:.1f}em-{2 * len(widths) - 2}\tabcolsep"

    def paragraph(width: float) -> str:
        part = room if width == wanted else f"({room})*{math.floor(100 * width / wanted)}/100"
        share = rf"\dimexpr{part}\relax"
        return rf"p{{\ifdim{share}<{width:.1f}em {share}\else {width:.1f}em\fi}}"

    rows = zip(widths, wrapping, numeric, strict=True)
    return [paragraph(width) if wraps else "r" if right else "l" for width, wraps, right in rows]


def _width(text: str) -> float:
    """In em, about."""
    return sum(
        _CAPITAL if c.isupper() or c in "+±@=%mw" else _NARROW if c in ".,il " else _LETTER
        for c in text
    )


def _parts(grid: Grid) -> Iterator[list[list[str]]]:
    """Runs of rows that each fit a page. A block is split only if it would not fit one by itself."""
    part: list[list[str]] = []
    for _, rows in groupby(grid.rows, lambda row: row[: grid.keyed]):
        block = list(rows)
        if part and _height(part + block, grid.keyed) > _LINES:
            yield part
            part = []
        for row in block:
            if part and _height([*part, row], grid.keyed) > _LINES:
                yield part
                part = []
            part.append(row)
    yield part


def _height(rows: list[list[str]], keyed: int) -> float:
    """In lines, about."""
    blocks = len({tuple(row[:keyed]) for row in rows})
    return 1.5 * blocks + sum(1 + max(map(len, row[keyed:])) // 16 for row in rows)


def _escaped(text: str) -> str:
    """Only a hyphen that another follows needs braces, against the ligature."""
    return re.sub(r"\{-\}(?!\{-\})", "-", text.translate(_ESCAPES))


def _breakable(text: str) -> str:
    """A name has no spaces, so it may break at its signs, and anywhere in a long run of letters."""
    pieces = re.findall(rf"[^@,=+_. ]{{1,{_SHORT}}}[@,=+_. ]*|.", text)
    return "".join(
        _escaped(piece) + r"\allowbreak{}" * (number < len(pieces) and not piece.endswith(" "))
        for number, piece in enumerate(pieces, 1)
    )


def _figure(cell: str) -> str:
    number = cell.removesuffix("*").replace(",", "{,}").replace("±", r"\pm")
    return cell and f"${number}$" + r"\rlap{$^{*}$}" * cell.endswith("*")


def _halves(heading: str) -> list[str]:
    """A long heading of figures takes two lines."""
    return heading.rsplit(" ", 1) if len(heading) > _SHORT else [heading]


def _stacked(heading: str) -> str:
    first, *second = map(_escaped, _halves(heading))
    return rf"\shortstack[r]{{{first}\\{second[0]}}}" if second else first
