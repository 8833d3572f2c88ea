"""TBX termbases, versions 2 and 3. Preferred terms come first, and rejected ones are left out."""

from itertools import product

import polars as pl

from lexmt import languages
from lexmt.io.source import Source
from lexmt.io.structured import Element, elements, language_of, text_of
from lexmt.languages import Pair
from lexmt.lexicon.entries import pair_table

_REJECTED = ("deprecated", "superseded", "notrecommended", "obsolete")


def recognises(source: Source) -> bool:
    return source.mentions(r"<(tbx|martif)\b")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    rows: list[tuple[str, str]] = []
    for concept in elements(source, "conceptEntry", "termEntry"):
        sides: tuple[list[str], list[str]] = [], []
        for term in sorted(
            concept.iter("{*}term"), key=lambda term: "preferred" not in _status(term)
        ):
            side = languages.side_of(language_of(term), pair)
            if side is not None and not _status(term).startswith(_REJECTED):
                sides[side].append(text_of(term))
        rows += product(*sides)
    return pair_table(rows, pair, pair)


def _status(term: Element) -> str:
    paths = ("{*}termNote[@type='administrativeStatus']", "{*}administrativeStatus")
    return "".join(term.getparent().findtext(path, "") for path in paths).strip().lower()
