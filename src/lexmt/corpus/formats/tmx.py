"""A TMX translation memory. Units that lack one of the languages are left out."""

import sys

from lexmt import languages
from lexmt.corpus.formats import Versions, from_pairs
from lexmt.io.source import Source
from lexmt.io.structured import elements, language_of, text_of
from lexmt.languages import Pair

_CODES = ("bpt", "ept", "it", "ph", "ut")  # these hold the original format's markup


def recognises(source: Source) -> bool:
    return source.suffix == ".tmx" or source.mentions(r"<tmx\b")


def read(source: Source, pair: Pair) -> Versions:
    """A variety of a language is left out if any unit shows that the file has a closer one."""
    rows, farther = [], set()
    for unit in elements(source, "tu"):
        segments = {language_of(seg): seg for seg in unit.findall("{*}tuv/{*}seg")[::-1]}
        tags = [[tag for tag in segments if languages.side_of(tag, pair) == n] for n in (0, 1)]
        if all(tags):
            nearest = [languages.closest(*one) for one in zip(pair, tags, strict=True)]
            farther |= {*tags[0], *tags[1]} - {*nearest[0], *nearest[1]}
            chosen = sys.intern(nearest[0][0]), sys.intern(nearest[1][0])
            rows.append((*(text_of(segments[tag], _CODES) for tag in chosen), *chosen))
    return from_pairs(row for row in rows if farther.isdisjoint(row[2:]))
