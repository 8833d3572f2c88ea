"""XLIFF 1 and 2. Units that are untranslated, or that wait for review, are left out."""

import re
from collections.abc import Iterator

from lexmt import languages
from lexmt.corpus.formats import Message, Versions, from_pairs
from lexmt.errors import NoText
from lexmt.io.catalogues import xliff
from lexmt.io.catalogues.plurals import plurals_of
from lexmt.io.files import read_bytes
from lexmt.io.source import Source
from lexmt.io.structured import Element, text_of
from lexmt.languages import Pair

_TARGET = re.compile(r"""(?:target-language|trgLang)\s*=\s*["']([^"']+)""")
_UNFINISHED = ("new", "needs-", "initial")

recognises = xliff.is_xliff


def read(source: Source, pair: Pair) -> Versions:
    return from_pairs(message.lines for message in messages(source, pair))


def declared_language(source: Source) -> str | None:
    found = _TARGET.search("\n".join(source.head))
    return found and found[1]


def messages(source: Source, pair: Pair) -> list[Message]:
    root = xliff.read_root(source, read_bytes(source.path))
    found, others, formula = [], set(), xliff.plural_forms(root)
    for unit in xliff.units(root):
        ours, theirs = source.languages or unit.languages
        ours = ours or pair.source
        theirs = theirs or pair[languages.side_of(ours, pair) == 0]
        if not (direction := languages.direction_of([ours, theirs], pair)):
            others.add(f"{ours} into {theirs}")
        elif unit.target is not None and not unit.state.startswith(_UNFINISHED):
            found += [_message(*both).facing(direction) for both in _pairs(unit, formula, theirs)]
    if others and not found:
        raise NoText(
            f"{source.path}: it translates {min(others)}, which does not fit {pair}. "
            "If that is wrong, give the setting `languages`."
        )
    return [message for message in found if all(message.lines)]


def _pairs(unit: xliff.Unit, formula: str, language: str) -> Iterator[tuple[Element, Element]]:
    """A source and a target: of each segment of the unit, or of each number that its form is for."""
    assert unit.target is not None
    if (group := unit.plural_group) is not None:
        sources = group.findall("{*}trans-unit/{*}source")
        singular, plural = sources[0], sources[-1]
        form = {sources.index(unit.source): text_of(unit.target)}
        pairs = plurals_of(formula, language, len(sources)).pairs(
            text_of(singular), text_of(plural), form
        )
        wanted = (one for one, (_, text) in zip((singular, plural), pairs, strict=True) if text)
        yield from ((one, unit.target) for one in dict.fromkeys(wanted))
    elif segments := unit.element.findall("{*}seg-source//{*}mrk[@mtype='seg']"):
        targets = {one.get("mid"): one for one in unit.target.iterfind(".//{*}mrk[@mtype='seg']")}
        yield from ((one, targets[one.get("mid")]) for one in segments if one.get("mid") in targets)
        if not targets:
            yield unit.source, unit.target
    else:
        yield unit.source, unit.target


def _message(source: Element, target: Element) -> Message:
    marks = xliff.Marks()
    lines = text_of(source, xliff.CODES), text_of(target, xliff.CODES)
    return Message(lines, (marks.text(source), marks.text(target)))
