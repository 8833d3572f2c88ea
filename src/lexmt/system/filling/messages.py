"""Translating a catalogue's messages so that the program which shows them cannot break."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, Protocol

from lexmt import languages
from lexmt.errors import InputError
from lexmt.io.catalogues.xliff import MARK
from lexmt.io.source import Source
from lexmt.languages import Pair

if TYPE_CHECKING:
    from lexmt.system.translator import Translator

XLIFF = "xliff"
_PRINTF = r"%(?:\d+\$|\([^()]*\))?[-+ #0']*(?:\d+|\*(?:\d+\$)?)?(?:\.(?:\*(?:\d+\$)?|\d*))?"
_BRACES = r"\{\{|\}\}|\{(?:[^{}]|\{[^{}]*\})*\}|[{}]"
# The directives of each of gettext's kinds of format string. Any other kind is like C's.
_DIRECTIVES = {
    "": rf"{_PRINTF}(?:<\w+>|(?:hh|ll|[hlLjzt])(?=[diouxXnfeEgGaAcs]))?(?:(?<=>)|.?)",
    "gcc-internal": r"%(?:\d+\$)?[q+#lw]*(?:\.\*|\.\d+)?.?",
    "boost": r"%\d+%|%\|[^|]*\||%[-+ #0']*\d*(?:\.\d*)?.?",
    "ruby": rf"%\{{\w+\}}|%<\w+>[-+\d.]*\w|{_PRINTF}.?",
    "sh": r"\$\{[^{}]*\}?|\$\w*",
    **dict.fromkeys(("csharp", "c++", "perl-brace", "python-brace", "rust"), _BRACES),
    "java": rf"''?|{_BRACES}",
    **dict.fromkeys(("kde", "kde-kuit", "qt", "qt-plural", "ycp"), r"%L?(?:\d+|n)"),
    **dict.fromkeys(("lisp", "scheme"), r"~[-+\d,:@'#vV]*.?"),
    XLIFF: MARK.pattern,
}
_PLAIN_SIGNS = ("%%", "{{", "}}", "''", "~~")
_NAMED = re.compile(r"%(\d+)\$|%[(<]\w|%L?\d+%?$|%?\{[^:}!]|\$")


class Message(NamedTuple):
    text: str
    formats: tuple[str, ...]  # such as `c`, for the flag `c-format`

    @property
    def directives(self) -> re.Pattern[str]:
        patterns = [_DIRECTIVES.get(name, _DIRECTIVES[""]) for name in self.formats]
        return re.compile(f"({'|'.join(patterns) or '(?!)'})")

    def is_kept_by(self, translation: str) -> bool:
        """What `msgfmt --check` asks: the same arguments, and the same line breaks at the ends."""
        ours, theirs = (
            (
                bool(text.strip()),
                text.startswith("\n"),
                text.endswith("\n"),
                _arguments(self.directives.findall(text)),
            )
            for text in (self.text, translation)
        )
        return ours == theirs


class Draft(Protocol):
    """A catalogue that is to be filled."""

    wanted: list[list[Message]]  # for each empty entry, a message for each of its forms

    def filled(self, texts: Sequence[Sequence[str] | None]) -> bytes:
        """The file with those translations. An entry that has none stays empty."""


def _arguments(directives: Iterable[str]) -> list[tuple[int, str]]:
    """Each with the place of its value. A named one, which may stand anywhere, has 0."""
    found, places = [], count(1)
    for text in (text for text in directives if text not in _PLAIN_SIGNS):
        if not (named := _NAMED.match(text)):
            found.append((next(places), text))
        else:
            found.append((int(named[1]), f"%{text[named.end() :]}") if named[1] else (0, text))
    return sorted(found)


def translate_messages(system: Translator, messages: list[Message]) -> dict[Message, str]:
    """Each in the first of three ways that keeps its directives."""
    ways = (
        lambda left: system.translate(one.text for one in left),
        lambda left: system.translate((one.text for one in left), memory=False),
        lambda left: _between_directives(system, left),
    )
    found: dict[Message, str] = {}
    for way in ways:
        if left := [one for one in messages if one not in found]:
            found |= {
                one: text for one, text in zip(left, way(left), strict=True) if one.is_kept_by(text)
            }
    return found


def _between_directives(system: Translator, messages: list[Message]) -> list[str]:
    """The text between them is translated piece by piece. A piece that would gain one is copied."""
    rows = [one.directives.split(one.text) for one in messages]
    cores = list(dict.fromkeys(piece.strip() for pieces in rows for piece in pieces[::2]))
    found = dict(zip(cores, system.translate(cores, memory=False), strict=True))
    for message, pieces in zip(messages, rows, strict=True):
        for at in range(0, len(pieces), 2):
            core = pieces[at].strip()
            if core and found[core] and not message.directives.search(found[core]):
                pieces[at] = pieces[at].replace(core, found[core], 1)
    return ["".join(pieces) for pieces in rows]


def refuse_other_languages(source: Source, declared: Sequence[str | None], pair: Pair) -> None:
    """`declared` are the file's source and target languages, where it says."""
    for code, wanted, role in zip(declared, pair, ("from", "into"), strict=True):
        if code and languages.distance(wanted, code) is None:
            raise InputError(
                f"{source.path}: it is to be translated {role} {code}, but the system is {pair}."
            )


def edited(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Each edit is a start, a stop, and what takes the place of the text between them."""
    pieces, done = [], 0
    for start, stop, new in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[done:start], new]
        done = stop
    return "".join([*pieces, text[done:]])


def line_end_of(text: str) -> str:
    return "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
