"""One module for each format that holds both languages in one file. Its name is the format's.

A module has `recognises(source) -> bool`, and `read(source, pair) -> Versions`.
A file that none recognises is a table.
"""

from collections.abc import Iterable
from typing import TypeAlias

# For the source language and the target language: one or more versions of the text, as lines.
Versions: TypeAlias = tuple[list[list[str]], list[list[str]]]


def from_pairs(pairs: Iterable[tuple[str, ...]]) -> Versions:
    rows = list(pairs)
    return [[row[0] for row in rows]], [[row[1] for row in rows]]
