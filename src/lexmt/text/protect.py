"""Finding the spans that must come out exactly as they went in.

Most lie within one chunk, which is a run of characters between spaces, and can be found once for
each distinct chunk. The others need the whole line. Every pattern is bounded or cannot backtrack,
so the time is linear in the length of the line.
"""

import re

from lexmt.text import icu, markdown
from lexmt.text.symbols import LITERAL, PLACEHOLDER, SYMBOLS, TAG, Span, without_overlaps

_UNSPACED = r"\u0e00-\u0eff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef"  # these end a span
_WORD = rf"[^\W{_UNSPACED}]"
_IN_URL = rf"[^\s<>\"“”„«»‘’(){_UNSPACED}]"
_ATTRIBUTE = r"""[\w:.@%{}()-]++(?:\s*+=\s*+(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^\s"'<>]++))?"""
_PRINTF = r"%(?:\d++\$|\([\w.]++\))?[-+#0']?(?:\d++|\*)?(?:\.(?:\d++|\*))?(?:hh?|ll?|[zjtL])?"
_MODIFIER = "(?:Ctrl|CTRL|Control|Alt|ALT|AltGr|Shift|SHIFT|Cmd|Command|Meta|Super|Win|Option|Fn)"
_KEY = r"(?:(?:[A-Z][A-Za-z]{1,11}|F\d\d?|[A-Za-z0-9])(?![A-Za-z0-9])|[-+=/\[\]])"
_NAME = rf"(?:{_WORD}|[*~$@+-]|%[sd]|\.(?=[\w*./\\%-]))++"  # of a file or a folder
_EXTENSION = rf"\.[a-z][a-z0-9]{{0,4}}(?!{_WORD}|/)"
_APART = rf"(?<!{_WORD})(?<![/\\.~*%$@+-])"  # what comes before a path or an option

_IN_LINE = {
    TAG: [
        rf"</?(?:[A-Za-z][\w:.-]*+|\d++)(?:\s++{_ATTRIBUTE}){{0,50}}+\s*+/?>",
        r"<!--.{0,1000}?-->",
        r"[\t\n\r]++",
    ],
    PLACEHOLDER: [
        r"\{\{[^{}]{0,200}+\}\}|\{%.{0,200}?%\}",
        r"%<\w++>[-+\d.]*+[a-z]",
        r"[$%#]?\{[\w.\[\]!:,<>^#+%=*$-]*+\}",
        r"\{\s*+\w++\s*+,\s*+(?:number|date|time|duration|ordinal|spellout)\b[^{}]{0,200}+\}",
    ],
    LITERAL: [
        rf"(?<![A-Za-z])(?:[a-zA-Z]{{2,10}}://|www\.|mailto:)(?:{_IN_URL}|\({_IN_URL}*+\))*(?<![.,;:!?'\]*])",
        rf"(?<![A-Za-z])[A-Za-z]:(?:\\{_WORD}++(?: [A-Z(][\w)]*+){{0,3}}(?=\\)){{1,20}}+(?:\\{_NAME})++",
        rf"(?<![A-Za-z])(?:{_MODIFIER} ?\+ ?){{1,4}}{_KEY}",
        r"(?<![\w.,:])[1-9]\d{0,2}(?:[ \u00a0\u2009\u202f]\d{3}){1,6}(?:[.,]\d++)?(?!\w)",
    ],
}
_IN_CHUNK = {
    TAG: [r"(?:\\[nrt])++|\\[\"']|&&"],
    PLACEHOLDER: [
        r"(?<!\d)%[A-Z][A-Z_]++%?+(?![/\\]\w)",
        rf"{_PRINTF}[sd@]",
        rf"(?<!\d){_PRINTF}[A-Za-z](?![A-Z_]*+%[/\\])",
        r"%%|%\d++(?![.,]\d|['’][^\W\d])",
        r"\$\(\w++\)(?!/\w)|(?<!\w)\$[A-Za-z_][A-Za-z0-9_]*+(?!/\w)",
        r"^:[a-z_]{2,30}+(?![\w:])",
    ],
    LITERAL: [
        r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]{1,64}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++",
        # Paths: Windows', then those with a root, then those that end in a file's name.
        rf"{_APART}(?:[A-Za-z]:|%\w++%|\.\.?|\\|HK[A-Z_]++)(?:\\{{1,2}}{_NAME})++\\?",
        rf"{_APART}(?<![)\]>])(?:~|\.\.?|[A-Za-z]:|\$\w++|\$\(\w++\))?(?:/{_NAME})++/?",
        rf"{_APART}(?:{_NAME}[/\\]){{1,20}}+[\w*.-]{{0,100}}{_EXTENSION}",
        rf"{_APART}(?:\*|[A-Za-z][A-Za-z0-9_-]{{1,60}}+)(?:\.[A-Za-z0-9_-]{{1,30}}){{0,5}}{_EXTENSION}(?!\.\w)",
        rf"{_APART}\.?{_WORD}++(?:\.{_WORD}++){{0,8}}+\.\*",
        # Options, and shortcuts in any language.
        rf"{_APART}(?<![)\]>])(?:--[A-Za-z][A-Za-z0-9_-]*+(?:={_WORD}++)?|-[A-Za-z](?!{_WORD}|['’+-]))",
        rf"(?<!{_WORD}|\+)(?:[A-Z][a-z]{{2,9}}\+){{1,4}}(?:F\d\d?|[A-Z0-9])(?!{_WORD}|\+)|[⌘⌥⇧⌃]++{_KEY}",
        rf"(?<!{_WORD}|-)(?:{_MODIFIER}-){{1,4}}(?:F\d\d?|[A-Za-z0-9]|Del|Tab|Esc|Enter)(?!{_WORD}|-)",
        # Identifiers, entities and escapes.
        rf"(?<!{_WORD})(?:{_WORD}++\.){{0,8}}(?={_WORD}*?(?:_[^\W_{_UNSPACED}]|[^\W_]_)){_WORD}++(?:\.[a-z_]{_WORD}*+)*+",
        rf"(?<!{_WORD})[a-z]{{2,}}+[A-Z][a-z][A-Za-z0-9]*+(?!{_WORD})",
        rf"{_APART}(?<!&)[@#][A-Za-z][A-Za-z0-9_]++",
        r"&(?:[a-zA-Z][a-zA-Z0-9]{1,30}+|#\d{1,7}|#x[0-9a-fA-F]{1,6});",
        r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[0-7]{1,3}|[\\*_#`\[\]])",
    ],
}


def _any_of(kinds: dict[str, list[str]]) -> re.Pattern[str]:
    """One pattern with a group for each symbol."""
    return re.compile("|".join(f"({'|'.join(kinds[symbol])})" for symbol in SYMBOLS))


_LINE_SPAN, _CHUNK_SPAN = _any_of(_IN_LINE), _any_of(_IN_CHUNK)
# Every span has one of these, and most text has none.
_LINE_HINT = re.compile(
    r"[<{\t\n\r+:.\d](?:(?<=[<{\t\n\r])|(?<=:)(?://|\\|(?<=mailto:))|(?<=www\.)|(?<=\d)\s\d{3}"
    r"|(?<=\+)(?:(?<=[a-zA-Z ]\+) ?\S))"
)
_MARKUP_HINT = re.compile(r"[`\]\n*_~]")
_CHUNK_HINT = re.compile(r"[%$_@#&\\/+⌘⌥⇧⌃]|^:|\.[a-z*]|(?<![a-z])-|-[A-Z0-9]|-\w$|[a-z][A-Z]")
# $2 is a price, except in a line that has $1 as well.
_FIRST_ARGUMENT, _ARGUMENT = (re.compile(rf"\${n}(?![\d$]|[.,]\d)") for n in ("1", r"\d"))
_BLOCK_STARTS = frozenset("|#>-*+0123456789")
_NAMED = re.compile(r"%\(|%\d+(?:\$|$)|%[A-Z]{2}|[$#%]?\{+\s*\w|[$#:']")


def _matches(pattern: re.Pattern[str], text: str) -> list[Span]:
    return [Span(*m.span(), SYMBOLS[(m.lastindex or 1) - 1]) for m in pattern.finditer(text)]


def line_spans(line: str) -> list[Span]:
    """The spans that have spaces, or that only their context reveals, in order."""
    spans = _matches(_LINE_SPAN, line) if _LINE_HINT.search(line) else []
    if "$1" in line and _FIRST_ARGUMENT.search(line):
        arguments = [Span(*found.span(), PLACEHOLDER) for found in _ARGUMENT.finditer(line)]
        spans = without_overlaps(spans + arguments)
    if icu.is_message(line):
        syntax = icu.syntax_spans(line)
        spans = without_overlaps(syntax + _matches_between(line, syntax))
    if _MARKUP_HINT.search(line) or line[:1] in _BLOCK_STARTS:
        spans = without_overlaps(spans + markdown.markup_spans(line))
        spans = sorted(spans + markdown.emphasis_spans(line, spans))
    return spans


def _matches_between(line: str, syntax: list[Span]) -> list[Span]:
    """With ICU's syntax blanked out, since a branch such as `{He}` looks like a placeholder."""
    characters = list(line)
    for start, stop, _ in syntax:
        characters[start:stop] = " " * (stop - start)
    return _matches(_LINE_SPAN, "".join(characters))


def chunk_spans(chunk: str) -> list[Span]:
    """The spans within a run of characters that has no space and none of the line's spans."""
    return _matches(_CHUNK_SPAN, chunk) if _CHUNK_HINT.search(chunk) else []


def is_positional(token: str) -> bool:
    """Whether it is a placeholder that gets its value by its place among the others."""
    return token.startswith(PLACEHOLDER) and not _NAMED.match(token, len(PLACEHOLDER))
