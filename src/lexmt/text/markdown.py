"""Markdown's markup, by CommonMark's rules for what may open and close a span."""

import re
from collections.abc import Iterator

from lexmt.text.symbols import LITERAL, TAG, Span

_BLOCK = re.compile(
    r"^[ \t]*+((?:(?:#{1,6}|>++|[-*+]|\d{1,3}[.)])[ \t]++(?:\[[ xX]\][ \t]++)?)++)(?=\S)", re.M
)
# A backtick that is closed by an apostrophe, as in GNU's `name', is a quotation mark.
_CODE = re.compile(
    r"(?<![`A-Za-z0-9])(`{1,3})(?!`)(?:[^`'\n]|'(?=\w|[^`]{0,3}`)){1,300}+\1(?![`A-Za-z0-9])"
)
_TARGET = r"\((?:[^\s()]|\([^\s()]{0,200}+\)){1,2000}+(?: \"[^\"]{0,200}+\")?\)"
_LABEL = r"(?:[^\[\]]|\[[^\[\]]{0,300}+\]){0,300}+"
_LINK = re.compile(rf"((?<![A-Za-z0-9\]])!?\[){_LABEL}(\](?:{_TARGET}|\[\w[\w -]{{0,50}}+\]))")
_ROW, _BAR = re.compile(r"^\| .* \|$", re.M), re.compile(r"\|")  # of a table
_RUN = re.compile(r"\*++|_++|~~++")
_DUNDER = re.compile(r"__[a-z_]{1,50}__")  # Python's special names are commoner than such emphasis
_SPACED_LETTER = re.compile(r"[^\W_\u0e00-\u0eff\u2e80-\ud7ff]")


def markup_spans(line: str) -> list[Span]:
    """They may overlap, and are in no order."""
    spans = [
        Span(found.start(1), found.start(1) + len(found[1].rstrip()), TAG)
        for found in _BLOCK.finditer(line)
    ]
    if "|" in line:
        for row in _ROW.finditer(line):
            spans += [Span(*bar.span(), TAG) for bar in _BAR.finditer(line, *row.span())]
    if "`" in line:
        spans += [Span(*found.span(), LITERAL) for found in _CODE.finditer(line)]
    if "](" in line or "][" in line:
        spans += _links(line)
    return spans


def _links(line: str) -> Iterator[Span]:
    done = 0
    while found := _LINK.search(line, done):
        yield Span(*found.span(1), TAG)
        yield Span(*found.span(2), TAG)
        done = found.end(1)  # a link's text may hold an image


def emphasis_spans(line: str, taken: list[Span]) -> list[Span]:
    """Runs of `*`, `_` or `~~` that enclose some text, outside the spans that are `taken`."""
    runs = list(_RUN.finditer(line))
    if len(runs) < 2:
        return []
    free = bytearray(b"\1") * len(line)
    for start, stop, _ in taken:
        free[start:stop] = bytes(stop - start)
    spans: list[Span] = []
    opened: dict[str, list[Span]] = {"*": [], "_": [], "~": []}
    for run in runs:
        start, stop = run.span()
        if not free[start] or stop - start > 3:
            continue
        before, after = line[start - 1 : start] or " ", line[stop : stop + 1] or " "
        waiting = opened[line[start]]
        if waiting and not before.isspace() and not _SPACED_LETTER.match(after):
            opener = waiting.pop()
            if not _DUNDER.fullmatch(line, opener.start, stop):
                spans += [opener, Span(start, stop, TAG)]
        elif not after.isspace() and after not in ".,/)" and not _SPACED_LETTER.match(before):
            waiting.append(Span(start, stop, TAG))
    return spans
