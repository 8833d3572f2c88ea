"""Which two columns of a table hold a pair's languages."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import polars as pl

from lexmt import languages
from lexmt.errors import InputError, NoText, suggest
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


class _Header(NamedTuple):
    line: int
    cells: list[str]
    columns: list[int] | None  # source and target, if it names them


Rows = list[tuple[int, list[str]]]  # line and cells


def read_two_columns(
    source: Source, pair: Pair, quoted: bool = True, also: Callable[[str], bool] | None = None
) -> pl.DataFrame:
    """`line`, `source` and `target` of every row below the header. Either side may be empty.

    Further columns come under their headings, if `also` accepts those and they name no other language.
    """
    rows = pl.concat([pl.DataFrame(schema=SCHEMA), *read_sheet(source, quoted)])
    cells = pl.col("cells").list
    rows = rows.filter((cells.len() > 1) | ~cells.first().str.starts_with("#"))
    numbers = [column - 1 for column in source.columns or () if isinstance(column, int)]
    top = [(line, [cell.strip('"') for cell in row]) for line, row in rows.head(_TITLE_ROWS).rows()]
    header = (
        _named_header(top, source)
        if source.columns and len(numbers) < 2
        else _find_header(top, source, pair)
    )
    if header:
        rows = rows.filter(pl.col("line") > header.line)
        if len(wide := rows.filter(cells.slice(len(header.cells)).list.join("") != "")):
            line, row = wide.row(0)
            raise InputError(
                f"{source.path}, line {line}: {len(row)} cells, under a header of {len(header.cells)}."
            )
    else:
        _refuse_half_header(top, source, pair, also)
        title = next((n for n, (_, row) in enumerate(top) if not _is_title(row)), 0)
        rows = rows[title:] if 2 * title <= len(rows) else rows
    if len(narrow := rows.filter(cells.len() < 2)):
        line, row = narrow.row(0)
        raise InputError(
            f"{source.path}, line {line}: expected two columns, but found one: {row[0][:80]!r}"
        )
    named = numbers if len(numbers) == 2 else header and header.columns
    columns = named or _unlabelled_columns(rows, source, pair)
    wanted = dict(zip(("source", "target"), columns, strict=True))
    if header and also:
        further = (n for n, cell in enumerate(header.cells) if n not in columns and also(cell))
        # Spaces tell equal headings apart.
        wanted |= {
            header.cells[n] + " " * n: n for n in further if _is_about(pair, header.cells, n)
        }
    texts = {name: cells.get(n, null_on_oob=True).fill_null("") for name, n in wanted.items()}
    return rows.select("line", **texts)


def _is_about(pair: Pair, headings: list[str], number: int) -> bool:
    """Whether a column such as `Status (fr)` belongs to one of the pair's languages, or to none.

    A heading that is repeated belongs to the language before it.
    """
    words = re.split(r"[\s()\[\]:_]+", re.sub(r"(?i)^is\b", "", headings[number]))
    tags = list(filter(None, (languages.tag_of(word, pair) for word in words)))
    if not tags and headings.count(headings[number]) > 1:
        tags = list(filter(None, (_language_of(cell, pair) for cell in headings[:number])))[-1:]
    return not tags or any(languages.side_of(tag, pair) is not None for tag in tags)


def _refuse_half_header(
    rows: Rows, source: Source, pair: Pair, also: Callable[[str], bool] | None
) -> None:
    """A row such as `English, Status` would be taken for an entry, and statuses for translations."""
    for line, cells in [row for row in rows if not _is_title(row[1])][:1]:
        tags = [_language_of(cell, pair) or "" for cell in cells]
        lacking = [code for code in pair if not _matching(tags, code)]
        if (
            len(lacking) == 1
            and also
            and any(map(also, cells))
            and not (source.columns or source.languages)
        ):
            raise _which_columns(source, line, f"the header has no column for {lacking[0]}")


def _is_title(cells: list[str]) -> bool:
    return sum(map(bool, cells)) < 2


def _language_of(cell: str, pair: Pair) -> str | None:
    bare = _FILLER.sub(" ", cell.replace("_", " "))
    return languages.tag_of(cell, pair) or languages.tag_of(bare, pair)


def _find_header(rows: Rows, source: Source, pair: Pair) -> _Header | None:
    """A row that names both languages or, as the first below any title, their roles."""
    rows = [(line, cells) for line, cells in rows if not _is_title(cells)]
    for line, cells in rows:
        tags = [_language_of(cell, pair) or (cell if cell in pair else "") for cell in cells]
        found = [_matching(tags, code) for code in pair]
        if all(found):
            if not source.columns and (len(found[0] + found[1]) > 2 or found[0] == found[1]):
                raise _which_columns(source, line, f"several columns fit {pair}")
            return _Header(line, cells, [found[0][0], found[1][0]])
    for line, cells in rows[:1]:
        found = [[n for n, cell in enumerate(cells) if role.fullmatch(cell)] for role in _ROLES]
        if all(found):
            return _Header(line, cells, None if source.languages else [found[0][0], found[1][0]])
        if not source.languages and not source.columns:
            _refuse_other_languages(source, pair, line, cells)
    return None


def _matching(tags: Sequence[str], code: str) -> list[int]:
    """The columns that have exactly this tag, or else those whose tags are nearest to it."""
    nearest = languages.closest(code, tags)
    exact = [tag for tag in nearest if languages.subtags(tag) == languages.subtags(code)]
    return [n for n, tag in enumerate(tags) if tag in (exact or nearest)]


def _named_header(rows: Rows, source: Source) -> _Header:
    wanted = [str(column).lower() for column in source.columns or ()]
    for line, cells in rows:
        headings = [cell.lower() for cell in cells]
        if set(wanted) <= set(headings):
            return _Header(line, cells, [headings.index(column) for column in wanted])
    seen = [cell for _, cells in rows[:5] for cell in cells]
    missing = next((column for column in wanted if column not in map(str.lower, seen)), wanted[0])
    raise InputError(
        f"{source.path}: no header has the column '{missing}'. {suggest(missing, seen)}"
    )


def _refuse_other_languages(source: Source, pair: Pair, line: int, cells: list[str]) -> None:
    """Short words are often language codes too, so codes count only beside one of the pair's."""
    named = {cell: code for cell in cells if len(cell) != 3 and (code := _language_of(cell, pair))}
    found = set(map(languages.base, named.values()))
    if len(found) > 1 and (min(map(len, named)) > 3 or found & set(map(languages.base, pair))):
        raise NoText(
            f"{source.path}, line {line}: the header names {' and '.join(sorted(found))}, not {pair}. "
            "If this row is no header, give the setting `languages`."
        )


def _unlabelled_columns(rows: pl.DataFrame, source: Source, pair: Pair) -> list[int]:
    """Those that `languages` names, or the only two that hold more than numbers."""
    cells = pl.col("cells").list
    widths = range(rows.select(cells.len().max()).item() or 2)
    wordy = {n: ~cells.get(n, null_on_oob=True).str.contains(_NUMBER) for n in widths}
    used = [n for n in widths if len(widths) == 2 or rows.select(wordy[n].any()).item()]
    given = [languages.tag_of(code) or code for code in source.languages or pair]
    if len(used) != len(given):
        extra = rows.filter(wordy[used[len(given)]]) if len(used) > len(given) else rows
        line = extra["line"][0] if len(extra) else 1
        raise _which_columns(source, line, f"there are {len(used)} columns of text, and no header")
    if not source.languages:
        return used
    if missing := [code for code in pair if not _matching(given, code)]:
        raise InputError(f"{source.path}: its `languages` do not include {missing[0]}.")
    return [used[_matching(given, code)[0]] for code in pair]


def _which_columns(source: Source, line: int, problem: str) -> InputError:
    return InputError(
        f"{source.path}, line {line}: {problem}. Name the source and target columns with the "
        "setting `columns`, such as `columns: [1, 2]`."
    )
