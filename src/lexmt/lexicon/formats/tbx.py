"""TBX termbases, versions 2 and 3, with each term's status."""

from collections.abc import Iterator
from itertools import product

import polars as pl

from lexmt import languages
from lexmt.io.source import Source
from lexmt.io.structured import Element, elements, language_of, tag_name, text_of
from lexmt.languages import Pair
from lexmt.lexicon.entries import PAIRS, Kind
from lexmt.lexicon.status import Status, combined, is_status_field, status_in

_CONCEPTS = ("conceptEntry", "termEntry")
_LEVELS = (*_CONCEPTS, "langSec", "langSet", "termSec", "tig", "ntig", "termGrp")
Term = tuple[str, Status]


def recognises(source: Source) -> bool:
    return source.mentions(r"<(tbx|martif)\b")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    rows = [
        (one, other, Kind.DICTIONARY.value, status.value)
        for concept in elements(source, *_CONCEPTS)
        for one, other, status in _entries(concept, pair)
    ]
    return pl.DataFrame(rows, PAIRS | {"status": pl.UInt8}, orient="row")


def _entries(concept: Element, pair: Pair) -> Iterator[tuple[str, str, Status]]:
    """An entry has its target's status. A rejected source term is left out."""
    sources, targets = (_terms(concept, side, pair) for side in (0, 1))
    sources = sorted((term for term in sources if term[1] != Status.REJECTED), key=lambda t: t[1])
    kept = [text for text, status in sources or targets if status == Status.UNTRANSLATED]
    yield from ((text, text, Status.UNTRANSLATED) for text in kept)
    for (one, _), (other, status) in product(sources, targets):
        if one not in kept or status == Status.REJECTED:
            yield one, other, status


def _terms(concept: Element, side: int, pair: Pair) -> list[Term]:
    """Those of the nearest variety of the side's language."""
    terms = [(language_of(term), term) for term in concept.iter("{*}term")]
    tags = (tag for tag, _ in terms if languages.side_of(tag, pair) == side)
    nearest = languages.closest(pair[side], tags)
    return [
        (text_of(term), _status(term)) for wanted in nearest for tag, term in terms if tag == wanted
    ]


def _status(term: Element) -> Status:
    """From the notes on the term, on its language and on its concept."""
    levels = (level for level in term.iterancestors() if tag_name(level) in _LEVELS)
    notes = [note for level in levels for note in _notes(level)]
    fields = ((note.get("type") or tag_name(note), note.text or "") for note in notes)
    return combined({status_in(*field) for field in fields if is_status_field(field[0])})


def _notes(level: Element) -> Iterator[Element]:
    """Its own, which may be in groups with their sources and remarks."""
    for child in level.iterchildren("{*}*"):
        if tag_name(child) not in _LEVELS:
            yield from child.iter("{*}*")
