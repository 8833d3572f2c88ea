"""One module for each format that holds both languages in one file. Its name is the format's.

A module has `recognises(source) -> bool`, and `read(source, pair) -> Versions`, which raises `NoText`
for a file in other languages. A file that none recognises is a table.

The module of a catalogue, whose messages may have line breaks or markup, also has
`messages(source, pair) -> list[Message]`, and `declared_language(source)`, which is quick.
"""

from collections.abc import Iterable
from typing import NamedTuple

# For the source language and the target language: one or more versions of the text, as lines.
type Versions = tuple[list[list[str]], list[list[str]]]


class Message(NamedTuple):
    lines: tuple[str, ...]  # its source and its target, as the corpus has them
    exact: tuple[str, ...]  # as the file has them

    def facing(self, direction: int) -> Message:
        return Message(self.lines[::direction], self.exact[::direction])


def from_pairs(pairs: Iterable[tuple[str, ...]]) -> Versions:
    rows = list(pairs)
    return [[row[0] for row in rows]], [[row[1] for row in rows]]
