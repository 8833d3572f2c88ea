"""Language codes, names and scripts, from the Unicode CLDR."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from babel import Locale, localedata
from babel.core import get_global

from lexmt.errors import InputError

_PAIR = re.compile(r"([a-z]{2,3}(?:_[A-Za-z]{2,4})?)-([a-z]{2,3}(?:_[A-Za-z]{2,4})?)")
# CLDR's scripts that are several Unicode scripts, or a variety of one.
_UNICODE_SCRIPTS = {
    "Hans": ("Han",),
    "Hant": ("Han",),
    "Jpan": ("Han", "Hiragana", "Katakana"),
    "Kore": ("Hangul", "Han"),
}
_UNSPACED = {"Hans", "Hant", "Jpan", "Thai", "Laoo", "Khmr", "Mymr", "Tibt"}
EAST_ASIAN = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]"


class Pair(NamedTuple):
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    @classmethod
    def from_json(cls, codes: list[str]) -> "Pair":
        return cls(*codes)


def parse_pair(text: str) -> Pair:
    match = _PAIR.fullmatch(text)
    if not match or match[1] == match[2]:
        raise InputError(f"'{text}' is no pair of two language codes, such as en-pl or pt_BR-zh.")
    return Pair(match[1], match[2])


@cache
def base(code: str) -> str:
    """The two-letter code where there is one, without a region: `ZH-cn` and `cmn` give `zh`."""
    code, *rest = re.split(r"[-_]", code.strip().lower())
    if code == "zh" and rest[:1] in (["yue"], ["classical"], ["min"]):  # languages, not regions
        return rest[0]
    alias = get_global("language_aliases").get(code) or {"cmn": "zh", "arb": "ar"}.get(code, code)
    return str(alias).partition("_")[0]


@cache
def side_of(code: str, pair: Pair) -> int | None:
    """0 if `code` is the pair's source language, 1 if it is the target, or None."""
    exact = [side.lower() for side in pair]
    if (spelt := code.lower().replace("-", "_")) in exact:
        return exact.index(spelt)
    bases = [base(side) for side in pair]
    return bases.index(base(code)) if base(code) in bases else None


@cache
def _codes_by_name(language: str) -> dict[str, str]:
    names = Locale(language).languages if localedata.exists(language) else {}
    return {name.lower(): base(code) for code, name in names.items()} | {"mandarin": "zh"}


def named_by(label: str, written_in: Iterable[str] = ()) -> str | None:
    """The language of a label such as `pl`, `pl-PL` or `Polish (Poland)`.

    A name may be in English, or in one of the languages `written_in`.
    """
    text = re.sub(r"\s*[(\[].*", "", label).strip().lower()
    is_code = re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{2,4})*", text)
    if is_code and base(text) in Locale("en").languages:
        return base(text)
    found = (_codes_by_name(base(code)).get(text) for code in ("en", *written_in))
    return next(filter(None, found), None)


@cache
def script(code: str) -> str | None:
    """The usual script's four-letter name, or None for a language that CLDR does not know."""
    likely = get_global("likely_subtags")
    parts = [*code.split("_")[1:], *(likely.get(code) or likely.get(base(code), "")).split("_")]
    return next((part.title() for part in parts if len(part) == 4), None)


def letters(code: str) -> str:
    """A regular expression, for polars or `regex`, that matches one letter of the language."""
    name = script(code)
    names = _UNICODE_SCRIPTS.get(name, (name,)) if name else ("L",)
    return "[" + "".join(rf"\p{{{name}}}" for name in names) + "]"


def differ_in_script(pair: Pair) -> bool:
    return None not in map(script, pair) and letters(pair.source) != letters(pair.target)


def is_chinese(code: str) -> bool:
    return script(code) in ("Hans", "Hant")


def is_east_asian(code: str) -> bool:
    return script(code) in _UNICODE_SCRIPTS


def has_spaces(code: str) -> bool:
    return script(code) not in _UNSPACED


def direction(code: str) -> str:
    return "rtl" if script(code) in ("Arab", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm") else "ltr"


def bleu_tokeniser(language: str) -> str:
    """The name of a sacreBLEU tokeniser that needs no further download."""
    if is_chinese(language):
        return "zh"
    return "13a" if has_spaces(language) else "char"
