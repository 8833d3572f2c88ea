"""Language tags, names and scripts, from the Unicode CLDR. langcodes parses and matches the tags."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from babel import Locale, localedata
from babel.core import get_global
from langcodes import Language, LanguageTagError

from lexmt.errors import InputError

_CODE = r"[a-z]{2,3}(?:_[A-Za-z]{2,4}|_\d{3})?"
_PAIR = re.compile(f"({_CODE})-({_CODE})")
# The modifiers of POSIX locales, as in sr@latin, that name a script.
_MODIFIERS = {
    "latin": "Latn",
    "latn": "Latn",
    "ijekavianlatin": "Latn",
    "iqtelif": "Latn",
    "cyrillic": "Cyrl",
    "arabic": "Arab",
    "devanagari": "Deva",
}
# The codes of Wikipedia's editions that mean something else, or nothing, as language tags.
WIKIMEDIA = {
    "als": "gsw",
    "bat-smg": "sgs",
    "be-x-old": "be-tarask",
    "cbk-zam": "cbk",
    "fiu-vro": "vro",
    "nrm": "nrf",
    "roa-rup": "rup",
    "sr-ec": "sr-Cyrl",
    "sr-el": "sr-Latn",
    "zh-classical": "lzh",
    "zh-min-nan": "nan",
    "zh-yue": "yue",
}
# Codes that stand for several languages, under which sources file the words of each.
_COVERS = {"no": ("nb",), "sh": ("bs", "hr", "sr"), "hbs": ("bs", "hr", "sr")}
_PHONETIC = 100  # the distance of a transcription, which is beyond that of any script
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
    def from_json(cls, codes: list[str]) -> Pair:
        return cls(*codes)


def parse_pair(text: str) -> Pair:
    match = _PAIR.fullmatch(text)
    if not match or match[1] == match[2]:
        raise InputError(f"'{text}' is no pair of two language codes, such as en-pl or pt_BR-zh.")
    return Pair(match[1], match[2])


def subtags(code: str) -> list[str]:
    """Its parts as they are written, in lower case."""
    return re.split(r"[-_.@]", code.strip().lower())


@cache
def _parsed(code: str) -> Language | None:
    """Of a BCP 47 tag, or of a POSIX locale such as `sr_RS.UTF-8@latin`."""
    tag, _, modifier = code.strip().lower().partition("@")
    tag = tag.partition(".")[0].replace("_", "-")
    tag = {"zh-chs": "zh-Hans", "zh-cht": "zh-Hant"}.get(tag, tag)  # as Windows has them
    if "-" in tag:  # only `als` and `nrm` have another meaning outside Wikimedia
        tag = WIKIMEDIA.get(tag, tag)
    try:
        language = Language.get(tag).prefer_macrolanguage()
    except LanguageTagError:
        return None
    if modifier in _MODIFIERS:
        return language.update_dict({"script": _MODIFIERS[modifier]})
    return language.update_dict({"variants": [modifier]}) if modifier else language


def from_wikimedia(code: str) -> str:
    """The tag for a code of Wikipedia or Wikidata, which BabelNet has too."""
    return WIKIMEDIA.get("-".join(subtags(code)), code)


@cache
def base(code: str) -> str:
    """The two-letter code where there is one, without a region: `ZH-cn` and `cmn` give `zh`."""
    language = _parsed(code)
    found = language and language.language or subtags(code)[0]
    return str(get_global("language_aliases").get(found, found)).partition("_")[0]


@cache
def distance(wanted: str, offered: str) -> int | None:
    """0 for the same variety, more for another region or script, and None for another language."""
    covered = (
        base(one) in _COVERS.get(subtags(other)[0], ())
        for one, other in ((wanted, offered), (offered, wanted))
    )
    if base(wanted) != base(offered) and not any(covered):
        return None
    # CLDR takes plain `pt` for Brazil's, but translators' files have it beside `pt_BR`.
    ours, theirs = (
        _parsed("pt-PT" if code.lower() == "pt" else code) for code in (wanted, offered)
    )
    if not ours or not theirs:
        return 0 if wanted.lower() == offered.lower() else _PHONETIC
    if theirs.script == "Zxxx":  # a recording
        return None
    marks = ours.variants, ours.private
    extra = (
        _PHONETIC if "fonipa" in subtags(offered) else marks != (theirs.variants, theirs.private)
    )
    return ours.distance(theirs) + extra


def closest(wanted: str, offered: Iterable[str]) -> list[str]:
    """Those tags of the language that are nearest to the wanted one, which comes first if it is there."""
    far = {code: d for code in offered if (d := distance(wanted, code)) is not None}
    nearest = [code for code in far if far[code] == min(far.values())]
    return sorted(nearest, key=lambda code: subtags(code) != subtags(wanted))


@cache
def side_of(code: str, pair: Pair) -> int | None:
    """0 if `code` is the pair's source language, 1 if it is the target, or None."""
    far = [(distance(side, code), subtags(side) != subtags(code), n) for n, side in enumerate(pair)]
    return min((one for one in far if one[0] is not None), default=[None])[-1]


def direction_of(codes: Iterable[str], pair: Pair) -> int:
    """1 if the two codes are the pair's languages in its order, -1 in reverse, and otherwise 0."""
    sides = [side_of(code, pair) for code in codes]
    return 1 if sides == [0, 1] else -1 if sides == [1, 0] else 0


@cache
def _tags_by_name(language: str) -> dict[str, str]:
    names = Locale(language).languages if localedata.exists(language) else {}
    return {name.lower(): code for code, name in names.items()} | {"mandarin": "zh"}


@cache
def _subtags_by_name(language: str) -> dict[str, str]:
    locale = Locale(language if localedata.exists(language) else "en")
    names = {name.lower(): code for code, name in {**locale.territories, **locale.scripts}.items()}
    return names | {code.lower(): code for code in names.values()} | {"uk": "GB"}


def tag_of(label: str, written_in: Iterable[str] = ()) -> str | None:
    """The tag that a label such as `pl`, `pl-PL` or `Portuguese (Brazil)` stands for.

    A name may be in English, or in one of the languages `written_in`.
    """
    text, *asides = (part.strip() for part in re.split(r"[()\[\]]", label.lower()))
    is_code = re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{2,4})*(\.utf-?8)?(@\w+)?", text)
    if is_code and {base(text), subtags(text)[0]} & Locale("en").languages.keys():
        return text
    for language in map(base, ("en", *written_in)):
        if tag := _tags_by_name(language).get(text):
            aside = "".join(asides[:1])
            if distance(tag, aside) is not None:
                return aside
            subtag = _subtags_by_name(language).get(aside)
            return f"{tag}_{subtag}" if subtag and "_" not in tag else tag
    return None


def named_by(label: str, written_in: Iterable[str] = ()) -> str | None:
    """The language of that tag."""
    tag = tag_of(label, written_in)
    return tag and base(tag)


@cache
def script(code: str) -> str | None:
    """The usual script's four-letter name, or None for a language that CLDR does not know."""
    language, likely = _parsed(code) or Language(), get_global("likely_subtags")
    usual = likely.get(f"{base(code)}_{language.territory}") or likely.get(base(code), "")
    return language.script or next((part for part in usual.split("_") if len(part) == 4), None)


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
