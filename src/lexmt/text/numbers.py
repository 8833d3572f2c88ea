"""Numbers: their values, and the separators that each language writes them with."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

_NUMBER = re.compile(r"(?:^[-+.])?\d+(?:[.,:/–*×٫٬]\d+)*")
_SEPARATED = re.compile(r"([-+]?)(\d+(?:[.,\s]\d+)+)")
_LETTERS = re.compile(r"[^\W\d_]+")


class _Format(NamedTuple):
    decimal: str
    group: str


@lru_cache(1 << 16)
def numbers_in(word: str) -> tuple[str, ...]:
    """The numbers, times and dates in a token, with their digits in ASCII."""
    if word.isalpha():
        return ()
    found = _NUMBER.findall(word)
    return tuple("".join(str(unicodedata.decimal(c, c)) for c in number) for number in found)


@cache
def _locale(language: str) -> Locale | None:
    try:
        return Locale.parse(language)
    except UnknownLocaleError, ValueError:
        return None


@cache
def _format(language: str) -> _Format | None:
    if not (locale := _locale(language)):
        return None
    symbols = locale.number_symbols["latn"]
    return _Format(symbols["decimal"], symbols["group"])


@cache
def _units(language: str) -> frozenset[str]:
    """The words that CLDR has for what is measured or counted: MB, km, miles, million."""
    locale = _locale(language)
    assert locale, "only a language with a number format is asked about"
    # Babel offers no public list of a language's units.
    units = [forms for unit in locale._data["unit_patterns"].values() for forms in unit.values()]
    patterns = [pattern for forms in units for pattern in forms.values()]
    for sizes in locale.compact_decimal_formats["long"].values():
        patterns += [size.pattern for size in sizes.values()]
    words = (_LETTERS.findall(str(pattern).lower())[:1] for pattern in patterns)
    # One or two letters are too often a common word as well, as `in` is.
    return frozenset(word for found in words for word in found if _is_unit(word))


def _is_unit(word: str) -> bool:
    return len(word) > 2 or not set(word) & set("aeiouy")


def localised(number: str, before: str, after: str, source: str, target: str) -> str:
    """A number from the source, with the target's separators if it is surely a quantity.

    It is one if its digits are grouped, or if a currency or a unit is `before` or `after` it.
    Anything else may be a version or a section, and keeps its form.
    """
    if not (found := _SEPARATED.fullmatch(number)):
        return number
    theirs, ours = _format(source), _format(target)
    if not theirs or not ours or theirs == ours:
        return number
    whole, _, decimals = found[2].partition(theirs.decimal)
    groups = whole.split(None if theirs.group.isspace() else theirs.group)
    grouped = len(groups[0]) < 4 and groups[0][0] != "0" and {*map(len, groups[1:])} == {3}
    if not "".join([*groups, decimals]).isdecimal() or (len(groups) > 1 and not grouped):
        return number
    if len(groups) == 4 and theirs.group == ".":  # as a network address has
        return number
    if not grouped and not _is_measured(before, after, source):
        return number
    return found[1] + ours.group.join(groups) + (ours.decimal + decimals if decimals else "")


def _is_measured(before: str, after: str, language: str) -> bool:
    currency = any(unicodedata.category(sign) == "Sc" for sign in (before[-1:] + after[:1]))
    return currency or after in ("%", "°", "‰") or after.lower() in _units(language)
