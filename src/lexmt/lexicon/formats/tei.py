"""A FreeDict dictionary in TEI XML."""

from collections.abc import Iterator
from itertools import product

import polars as pl

from lexmt import languages
from lexmt.errors import InputError
from lexmt.io.source import Source
from lexmt.io.structured import Element, elements, tag_name, text_of
from lexmt.languages import Pair
from lexmt.lexicon.entries import pair_table
from lexmt.lexicon.glosses import short_glosses

_TRANSLATIONS = ("trans", "translation", "translationEquivalent")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def recognises(source: Source) -> bool:
    return source.mentions(r"tei-c\.org/ns|<TEI\b")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    codes, rows = source.two_languages(), []
    for element in elements(source, "entry", "include"):
        if tag_name(element) == "entry":
            rows += _entry(element, codes[-1])
        elif _includes_entries(element):
            raise InputError(
                f"{source.path}, line {element.sourceline}: it takes entries from {element.get('href')} "
                "by XInclude, and lexmt loads nothing from outside a file. Name the included files, "
                "or join them with `xmllint --xinclude`."
            )
    return pair_table(rows, codes, pair)


def _includes_entries(include: Element) -> bool:
    """As against a header."""
    around = {tag_name(element) for element in include.iterancestors()}
    return "text" in around or "teiHeader" not in around and include.getnext() is None


def _entry(entry: Element, language: str) -> list[tuple[str, str]]:
    """Beside translations, a `def` explains the headword. Without any, it holds them."""
    senses = list(_senses(entry, []))
    quoted = [row for sense, words in senses for row in product(words, _quotes(sense))]
    return quoted or [
        row for sense, words in senses for row in product(words, _definitions(sense, language))
    ]


def _senses(sense: Element, headwords: list[str]) -> Iterator[tuple[Element, list[str]]]:
    """A sense may have a headword of its own."""
    headwords = [text_of(orth) for orth in sense.iterfind("{*}form/{*}orth")] or headwords
    yield sense, headwords
    for inner in sense.iterchildren("{*}sense", "{*}hom"):
        yield from _senses(inner, headwords)


def _quotes(sense: Element) -> Iterator[str]:
    """Examples and idioms, whose translations are one level down, are skipped."""
    for quote in sense.iterfind("{*}cit/{*}quote"):
        if (quote.getparent().get("type") or quote.get("type")) in _TRANSLATIONS:
            yield text_of(quote)


def _definitions(sense: Element, language: str) -> Iterator[str]:
    for definition in sense.iterfind("{*}def"):
        if languages.distance(language, definition.get(_LANGUAGE, language)) is not None:
            yield from short_glosses(text_of(definition, ("note", "usg")), language)
