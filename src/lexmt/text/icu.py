"""ICU messages: `{count, plural, one {# file} other {# files}}` has text only in its branches."""

import re
from dataclasses import dataclass

from lexmt.text.symbols import PLACEHOLDER, TAG, Span

_SELECTOR = r"\s*+(?:=\d++|[\w-]++)\s*+\{"
_CHOICE = re.compile(
    rf"\{{\s*+\w++\s*+,\s*+(plural|selectordinal|select)\s*+,(?:\s*+offset:\s*+\d++)?{_SELECTOR}"
)
_NEXT_BRANCH = re.compile(rf"\}}{_SELECTOR}")
_END = re.compile(r"\}\s*+\}")
_ARGUMENT = re.compile(r"\{\s*+\w++\s*+(?:,[^{}]{0,200}+)?\}")
_SYNTAX = re.compile(r"''|'[{}#][^']{0,200}+'|[{}#]")
_QUOTING = re.compile(r"(?<=[^\W\d])'(?=[{}#])")


@dataclass
class _Choice:
    first: int  # the index of its first span
    counts: bool  # whether `#` stands for a number in it


def is_message(line: str) -> bool:
    return "{" in line and bool(_CHOICE.search(line))


def syntax_spans(line: str) -> list[Span]:
    """All the syntax of the line's choices. A choice that is never closed is ordinary text."""
    spans: list[Span] = []
    choices: list[_Choice] = []  # those that are open
    done = 0
    while sign := _SYNTAX.search(line, done):
        start, done = sign.span()
        if found := _CHOICE.match(line, start):
            counts = found[1] != "select" or bool(choices and choices[-1].counts)
            choices.append(_Choice(len(spans), counts))
        elif not choices or sign[0] == "''":
            continue
        elif found := _END.match(line, start):
            choices.pop()
        else:
            found = _NEXT_BRANCH.match(line, start)
        if found:
            done = found.end()
            spans.append(Span(start, done, TAG))
        elif argument := _ARGUMENT.match(line, start):
            done = argument.end()
            spans.append(Span(start, done, PLACEHOLDER))
        elif sign[0] != "#" or choices[-1].counts:
            spans.append(Span(start, done, PLACEHOLDER))
    return spans[: choices[0].first] if choices else spans


def without_quoting(message: str) -> str:
    """In ICU's syntax, the apostrophe of `d'{name}` would hide the brace. A curly one does not."""
    return _QUOTING.sub("’", message)
