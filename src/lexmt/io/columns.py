"""Which two columns of a table hold a pair's languages."""

import re

import polars as pl

from lexmt import languages
from lexmt.errors import InputError, suggest
from lexmt.io.sheets import SCHEMA, read_sheet
from lexmt.io.source import Source
from lexmt.languages import Pair

_TITLE_ROWS = 30  # how far down a header is looked for
_ROLES = (
    re.compile(r"(source|src|original)([ _](term|text|word))?|term|word|headword", re.IGNORECASE),
    re.compile(r"(target|tgt|trg|translated)([ _](term|text|word))?|translations?", re.IGNORECASE),
)
_FILLER = re.compile(r"\b(terms?|text|words?|source|target|translation)\b|[:()]", re.IGNORECASE)
_NUMBER = r"^[-+]?[\d.,]*(?:[eE][-+]?\d+)?$"


def read_two_columns(source: Source, pair: Pair, quoted: bool = True) -> pl.DataFrame:
    """`line`, `source` and `target` of every row below the header. Either side may be empty."""
    rows = pl.concat([pl.DataFrame(schema=SCHEMA), *read_sheet(source, quoted)])
    cells = pl.col("cells").list
    rows = rows.filter((cells.len() > 1) | ~cells.first().str.starts_with("#"))
    header, columns = _find_header(rows.head(_TITLE_ROWS).rows(), source, pair)
    rows = rows.filter(pl.col("line") > header)
    if not header:  # a title has one cell
        filled = cells.eval(pl.element() != "").list.sum()
        rows = rows[rows.select((filled > 1).arg_max()).item() or 0 :]
    for line, row in rows.filter(cells.len() < 2).head(1).rows():
        raise InputError(
            f"{source.path}, line {line}: expected two columns, but found one: {row[0][:80]!r}"
        )
    columns = columns or _unlabelled_columns(rows, source, pair)
    sides = (cells.get(column, null_on_oob=True).fill_null("") for column in columns)
    if header:
        _refuse_overflow(rows, source)
    return rows.select("line", **dict(zip(("source", "target"), sides, strict=True)))


def _refuse_overflow(rows: pl.DataFrame, source: Source) -> None:
    """A row that is wider than most has a separator inside a cell."""
    widths = rows["cells"].list.len()
    usual = max(widths.mode(), default=0)
    spilt = rows.filter(pl.col("cells").list.slice(usual).list.join("") != "")
    for line, row in spilt.head(1).rows():
        raise InputError(
            f"{source.path}, line {line}: {len(row)} cells, where the table has {usual}."
        )


def _language_of(cell: str) -> str | None:
    return languages.named_by(cell) or languages.named_by(_FILLER.sub(" ", cell.replace("_", " ")))


def _find_header(
    rows: list[tuple[int, list[str]]], source: Source, pair: Pair
) -> tuple[int, list[int] | None]:
    """The header's line, or 0, and the columns if the header or the settings name them."""
    if source.columns and all(isinstance(column, str) for column in source.columns):
        return _named_columns(rows, source)
    given = [int(column) - 1 for column in source.columns] if source.columns else None
    for line, cells in rows:
        named = [_language_of(cell) for cell in cells]
        found = [_matching(cells, named, code) for code in pair]
        if not all(found) and line == rows[0][0] or not all(found) and _is_below_title(rows, line):
            found = [[n for n, cell in enumerate(cells) if role.fullmatch(cell)] for role in _ROLES]
            if all(found) and source.languages:
                return line, given
            if not all(found) and not source.languages and not given:
                _refuse_other_languages(source, pair, line, cells, named)
        if all(found):
            if not given and (len(found[0]) > 1 or len(found[1]) > 1 or found[0] == found[1]):
                raise _which_columns(source, line, f"several columns fit {pair}")
            return line, given or [found[0][0], found[1][0]]
    return 0, given


def _is_below_title(rows: list[tuple[int, list[str]]], line: int) -> bool:
    return all(sum(map(bool, cells)) < 2 for above, cells in rows if above < line)


def _matching(cells: list[str], named: list[str | None], code: str) -> list[int]:
    """The columns headed by exactly this code, region included, or else by its language."""
    exact = [n for n, cell in enumerate(cells) if cell.lower().replace("-", "_") == code.lower()]
    return exact or [n for n, language in enumerate(named) if language == languages.base(code)]


def _named_columns(rows: list[tuple[int, list[str]]], source: Source) -> tuple[int, list[int]]:
    wanted = [str(column).lower() for column in source.columns or ()]
    for line, cells in rows:
        headings = [cell.lower() for cell in cells]
        if set(wanted) <= set(headings):
            return line, [headings.index(column) for column in wanted]
    seen = [cell for _, cells in rows[:5] for cell in cells]
    missing = next((column for column in wanted if column not in map(str.lower, seen)), wanted[0])
    raise InputError(
        f"{source.path}: no header has the column '{missing}'. {suggest(missing, seen)}"
    )


def _refuse_other_languages(
    source: Source, pair: Pair, line: int, cells: list[str], named: list[str | None]
) -> None:
    """Short words are often language codes too, so codes count only beside one of the pair's."""
    found = {language for language in named if language}
    ours = found & set(map(languages.base, pair))
    spelt = sum(len(cell) > 3 for cell, language in zip(cells, named, strict=True) if language) > 1
    if len(found) > 1 and (
        spelt or ours and all(len(c) != 3 for c, n in zip(cells, named, strict=True) if n)
    ):
        raise InputError(
            f"{source.path}, line {line}: the header names {' and '.join(sorted(found))}, not {pair}. "
            "If this row is no header, give the setting `languages`."
        )


def _unlabelled_columns(rows: pl.DataFrame, source: Source, pair: Pair) -> list[int]:
    """Those that `languages` names, or the only two that hold more than numbers."""
    cells = pl.col("cells").list
    widths = range(rows.select(cells.len().max()).item() or 2)
    wordy = {n: ~cells.get(n, null_on_oob=True).str.contains(_NUMBER) for n in widths}
    used = [n for n in widths if len(widths) == 2 or rows.select(wordy[n].any()).item()]
    given = [languages.named_by(code) or code for code in source.languages or pair]
    if len(used) != len(given):
        extra = rows.filter(wordy[used[len(given)]]) if len(used) > len(given) else rows
        line = extra["line"][0] if len(extra) else 1
        raise _which_columns(source, line, f"there are {len(used)} columns of text, and no header")
    if not source.languages:
        return used
    if missing := [code for code in pair if languages.base(code) not in given]:
        raise InputError(f"{source.path}: its `languages` do not include {missing[0]}.")
    return [used[given.index(languages.base(code))] for code in pair]


def _which_columns(source: Source, line: int, problem: str) -> InputError:
    return InputError(
        f"{source.path}, line {line}: {problem}. Name the source and target columns with the "
        "setting `columns`, such as `columns: [1, 2]`."
    )
