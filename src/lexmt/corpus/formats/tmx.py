"""A TMX translation memory. Units that lack one of the languages are left out."""

from lexmt import languages
from lexmt.corpus.formats import Versions, from_pairs
from lexmt.io.source import Source
from lexmt.io.structured import Element, elements, language_of, text_of
from lexmt.languages import Pair

_CODES = ("bpt", "ept", "it", "ph", "ut")  # these hold the original format's markup


def recognises(source: Source) -> bool:
    return source.suffix == ".tmx" or source.mentions(r"<tmx\b")


def read(source: Source, pair: Pair) -> Versions:
    units = (_sides(unit, pair) for unit in elements(source, "tu"))
    return from_pairs((sides[0], sides[1]) for sides in units if 0 in sides and 1 in sides)


def _sides(unit: Element, pair: Pair) -> dict[int | None, str]:
    """Of two variants of a language, that of the pair's own region wins, or else the first."""
    segments = list(unit.iterfind("{*}tuv/{*}seg"))[::-1]
    segments.sort(
        key=lambda seg: language_of(seg).lower().replace("-", "_") in map(str.lower, pair)
    )
    return {languages.side_of(language_of(seg), pair): text_of(seg, _CODES) for seg in segments}
