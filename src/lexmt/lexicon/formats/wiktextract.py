"""Wiktionary, as Wiktextract's JSON lines: translation tables, and short English glosses."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

import polars as pl
import regex

from lexmt import languages
from lexmt.io.source import Source
from lexmt.io.structured import json_lines
from lexmt.languages import Pair
from lexmt.lexicon.entries import pair_table
from lexmt.lexicon.glosses import short_glosses

# The marks of stress, tone, length and vowels that Wiktionary adds, and that text does not have.
_STRESS = "(?<=[аеиоуыэюяієъѣр\u0308])[\u0300\u0301]"
_TONE = "(?<=[aeiourаеиоур])[\u0300-\u0302\u0304\u030f\u0311\u0323]+"
_MARKS = {
    "ang": "[\u0304\u0307]",
    "ar fa ur ps arz ary": "[\u064b-\u0652\u0670]",
    "be bg ru rue uk": _STRESS,
    "bs hr sr sl": _TONE,
    "fil": "[\u0300-\u0302]",
    "grc la": "[\u0304\u0306]",
    "he": "[\u05b0-\u05bd\u05c1\u05c2\u05c7]",
    "lt": "[\u0300\u0301\u0303]",
    "mk": "(?<=[аеиоур])\u0301",
}
_MARKS_OF = {
    code: re.compile(marks, re.I) for codes, marks in _MARKS.items() for code in codes.split()
}


def recognises(source: Source) -> bool:
    return source.mentions(r'\A\{.*"(lang_code|senses|pos)":')


def read(source: Source, pair: Pair) -> pl.DataFrame:
    """Glosses are in the language of the file's edition, so only the English one's are used."""
    rows, has_templates, english_names = [], False, True
    for entry in json_lines(source):
        has_templates |= "head_templates" in entry  # which no other edition has
        english_names &= _is_named_in_english(entry)
        code, word = entry.get("lang_code", ""), entry.get("word", "")
        if (side := languages.side_of(code, pair)) is not None and _fits(word, code, pair[side]):
            found = _translations(entry, pair[1 - side])
            rows += [((word, other)[:: 1 - 2 * side], is_gloss) for other, is_gloss in found]
    with_glosses = has_templates or english_names
    return pair_table((row for row, is_gloss in rows if with_glosses or not is_gloss), pair, pair)


def _is_named_in_english(entry: dict[str, Any]) -> bool:
    return "pos_title" not in entry and _is_english(entry.get("lang"), entry.get("lang_code", ""))


@cache
def _is_english(name: str | None, code: str) -> bool:
    return not name or bool(languages.named_by(name)) or not languages.named_by(code)


def _translations(entry: dict[str, Any], language: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is from a gloss."""
    senses = entry.get("senses", [])
    for holder in (entry, *senses):
        for item in holder.get("translations", []):
            code, word = item.get("lang_code") or item.get("code") or "", item.get("word", "")
            if languages.distance(language, code) is not None and _fits(word, code, language):
                words = re.split(r" ?/ ?", word) if languages.is_chinese(code) else [word]
                yield from ((_unmarked(one, language), False) for one in words)
    if languages.base(language) == "en":
        for sense in (sense for sense in senses if not {"form_of", "alt_of"} & set(sense)):
            gloss = "".join(sense.get("glosses", [])[-1:])
            yield from ((one, True) for one in short_glosses(gloss, language))


def _fits(word: str, code: str, language: str) -> bool:
    """Serbo-Croatian has its words in both scripts."""
    return bool(regex.search(languages.letters(language), word) if code == "sh" else word)


def _unmarked(word: str, language: str) -> str:
    if not (marks := _MARKS_OF.get(languages.base(language))):
        return word
    return unicodedata.normalize("NFC", marks.sub("", unicodedata.normalize("NFD", word)))
