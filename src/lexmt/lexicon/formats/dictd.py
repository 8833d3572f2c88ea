"""A FreeDict dictionary for dictd: NAME.index, and NAME.dict.dz beside it. Give either."""

import re
import string
from collections.abc import Iterator
from itertools import product

import polars as pl

from lexmt.corpus.locate import versions
from lexmt.errors import InputError
from lexmt.io.files import read_bytes, read_lines
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.lexicon.entries import pair_table

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_INDEX_ROW = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]+)\t([A-Za-z0-9+/]+)(?:\t.*)?")
_NUMBERING = re.compile(r"\s*(?:(?:[IVX]+|\d+|[a-z])\.(?:\s+|$)|<[^<>]*>\s*)+")
_ASIDES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}| \d+\.$")
_SOUND = re.compile(r"(?<!\S)/[^/\s][^/]*/(?![^\s,])")
_NO_TRANSLATION = re.compile(r'"|\([^()]*:|^\s*(- |See also|see:|Note:|Synonym)')


def recognises(source: Source) -> bool:
    return source.suffix in (".index", ".dict")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    rows = (row for article in _articles(source) for row in _translations(article))
    return pair_table(rows, source.two_languages(), pair)


def _articles(source: Source) -> Iterator[str]:
    prefix = source.path.with_name(source.path.name[: source.name.rindex(".")])
    index, text = versions(prefix, "index")[0], read_bytes(versions(prefix, "dict")[0])
    places = {}  # several headwords can share an article
    for number, line in enumerate(read_lines(index), 1):
        row = _INDEX_ROW.fullmatch(line)
        if not row or _number(row[2]) + _number(row[3]) > len(text):
            raise InputError(
                f"{index}, line {number}: not a headword and a place in the dictionary."
            )
        if not row[1].startswith(("00-database", "00database")):
            places[_number(row[2])] = _number(row[3])
    return (text[start : start + size].decode(errors="replace") for start, size in places.items())


def _number(digits: str) -> int:
    return sum(_DIGITS.index(digit) << 6 * place for place, digit in enumerate(reversed(digits)))


def _terms(text: str) -> list[str]:
    return re.split(r"[,;،]", _ASIDES.sub(" ", _ASIDES.sub(" ", _SOUND.sub(" ", text))))


def _translations(article: str) -> Iterator[tuple[str, str]]:
    """The line after the headword, and each numbered one. Other lines are definitions or examples."""
    first, *lines = article.strip().split("\n")
    headwords = current = _terms(first)
    for number, line in enumerate(lines):
        numbering = _NUMBERING.match(line)
        text = line[numbering.end() if numbering else 0 :]
        if re.match(r"[IVX]+\.", line):
            current = headwords
        if (numbering or number == 0) and not _NO_TRANSLATION.search(text):
            if sound := _SOUND.search(text):  # a compound with a headword of its own
                current = _terms(text[: sound.start()])
                text = _NUMBERING.sub(" ", text[sound.end() :], 1)
            yield from product(current, _terms(text))
