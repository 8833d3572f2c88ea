"""A TMX translation memory. Units that lack one of the languages are left out."""

from functools import lru_cache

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
        if choice := _choice(tuple(segments), pair):
            chosen, others = choice
            farther |= others
            rows.append((*(text_of(segments[tag], _CODES) for tag in chosen), *chosen))
    return from_pairs(row for row in rows if farther.isdisjoint(row[2:]))


@lru_cache(1 << 10)
def _choice(tags: tuple[str, ...], pair: Pair) -> tuple[list[str], set[str]] | None:
    """Of a unit's tags: the closest for each side, and those of farther varieties."""
    sides = [[tag for tag in tags if languages.side_of(tag, pair) == n] for n in (0, 1)]
    if not all(sides):
        return None
    ours, theirs = map(languages.closest, pair, sides, strict=True)
    return [ours[0], theirs[0]], {*sides[0], *sides[1]} - {*ours, *theirs}
