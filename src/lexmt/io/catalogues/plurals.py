"""gettext's plural forms: which of a message's translations is for which numbers."""

import gettext
import re
from functools import lru_cache
from typing import NamedTuple

from babel.messages.plurals import DEFAULT_PLURAL, PLURALS

from lexmt import languages

_FORMULA = re.compile(r"nplurals\s*=\s*([1-9])\s*;.*?plural\s*=([^;]+)", re.DOTALL)
_PLACEHOLDER = re.compile(r"%[^%\s]|\{|\$\w")
_MANY = 5  # a number whose form is the plain plural, where a language has a dual or a paucal too


class Plurals(NamedTuple):
    size: int
    formula: str
    forms: tuple[int, ...]  # that of each number up to 200

    def __str__(self) -> str:
        return f"nplurals={self.size}; plural={self.formula};"

    def source_for(self, form: int, singular: str, plural: str) -> str:
        """The text to translate. "One file" will not do for a form that 21 has too."""
        fits = self._serves_one_alone() or _has_same_placeholders(singular, plural)
        return singular if form == self.forms[1] != self.forms[_MANY] and fits else plural

    def pairs(self, singular: str, plural: str, texts: dict[int, str]) -> list[tuple[str, str]]:
        """Each of a message's two sources with its translation, which may be empty."""
        one, many = (texts.get(self.forms[number], "") for number in (1, _MANY))
        fits = self._serves_one_alone() or _has_same_placeholders(singular, one)
        return [(singular, one if fits else ""), (plural, many)]

    def _serves_one_alone(self) -> bool:
        return self.forms[1] not in self.forms[2:]


def _has_same_placeholders(one: str, other: str) -> bool:
    return len(_PLACEHOLDER.findall(one)) == len(_PLACEHOLDER.findall(other))


@lru_cache(256)
def declared(header: str) -> Plurals | None:
    """From the value of `Plural-Forms`, if it is valid."""
    if not (match := _FORMULA.search(header)):
        return None
    try:
        forms = tuple(map(gettext.c2py(match[2].strip()), range(201)))
    except ValueError, ArithmeticError:
        return None
    size = int(match[1])
    return Plurals(size, match[2].strip(), forms) if set(forms) <= set(range(size)) else None


def plurals_of(header: str, language: str, size: int | None = None) -> Plurals:
    """Those that `Plural-Forms` declares, or else the language's, if they have the file's `size`."""
    if found := declared(header):
        return found
    usual = PLURALS.get(language) or PLURALS.get(languages.base(language), DEFAULT_PLURAL)
    found = declared("nplurals={}; plural={};".format(*usual))
    assert found
    # CLDR gives French and Spanish a form for millions, which translators' catalogues do not have.
    size = size or len(set(found.forms))
    if size != found.size and size <= 2:
        two = "(n > 1)" if found.forms[0] == found.forms[1] else "(n != 1)"
        return plurals_of(f"nplurals={size}; plural={'0' if size == 1 else two};", language)
    return found
