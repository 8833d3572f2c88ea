"""LIFT, in which FieldWorks and WeSay keep a dictionary."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product

import polars as pl

from lexmt import languages
from lexmt.io.source import Source
from lexmt.io.structured import Element, elements, text_of
from lexmt.languages import Pair
from lexmt.lexicon.entries import pair_table
from lexmt.lexicon.glosses import short_glosses

_GRAMMATICAL = re.compile(
    r"[123](?:sg|pl|du|[sp])?\b|[123]?[A-Z]{2,}(?:[.:][A-Za-z0-9]+)+|[123][A-Z]+$"
)


def recognises(source: Source) -> bool:
    return source.suffix == ".lift" or source.mentions(r"<lift\s")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    """`languages` has the tags that the file uses for the pair's two, if they are others."""
    codes = source.languages or pair
    rows = (row for entry in elements(source, "entry") for row in _translations(entry, codes))
    return pair_table(rows, pair, pair)


def _translations(entry: Element, codes: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """A language's words for a sense are the headword if that is in it, and otherwise the glosses."""
    kinds = [trait.get("value", "") for trait in entry.iterfind("trait[@name='morph-type']")]
    if entry.get("dateDeleted") or any("fix" in kind for kind in kinds):
        return
    # The citation form is the one that a dictionary prints. The lexical unit may be a bare stem.
    headwords = [
        _texts(entry, "citation/form", code) or _texts(entry, "lexical-unit/form", code)
        for code in codes
    ]
    for sense in entry.iter("sense", "subsense"):
        sides = (
            words or _glosses(sense, code) for words, code in zip(headwords, codes, strict=True)
        )
        yield from (row for row in product(*sides) if not any(map(_is_affix, row)))


def _glosses(sense: Element, code: str) -> list[str]:
    """With the entries of the reverse index. A gloss for interlinear text is written `go.out`."""
    glosses = [text for text in _texts(sense, "gloss", code) if not _GRAMMATICAL.match(text)]
    spaced = [re.sub(r"_|(?<=[^\W\dA-Z])\.(?=[^\W\d]{2})", " ", text) for text in glosses]
    texts = spaced + _texts(sense, "reversal/form", code) or _texts(sense, "definition/form", code)
    return [gloss for text in texts for gloss in short_glosses(text, code)]


def _texts(element: Element, path: str, code: str) -> list[str]:
    """Of the writing system that is nearest to the language's own, so a transcription comes last."""
    forms = [(form.get("lang", ""), form.find("text")) for form in element.iterfind(path)]
    texts = [(tag, text_of(text)) for tag, text in forms if text is not None]
    nearest = languages.closest(code, (tag for tag, text in texts if text))
    return [unicodedata.normalize("NFC", text) for tag, text in texts if tag in nearest]


def _is_affix(word: str) -> bool:
    return word.strip("-=*") != word
