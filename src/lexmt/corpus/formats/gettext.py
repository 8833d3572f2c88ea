"""A gettext catalogue, PO or MO. Fuzzy, obsolete and untranslated messages are left out."""

import re

from lexmt import languages
from lexmt.corpus.formats import Message, Versions, from_pairs
from lexmt.errors import NoText
from lexmt.io.catalogues import po
from lexmt.io.catalogues.plurals import plurals_of
from lexmt.io.files import on_one_line, read_bytes
from lexmt.io.source import Source
from lexmt.languages import Pair

_LANGUAGE = re.compile(r'(?:"|\\n)Language:([^\\"]*)')
_COMPILED = (".mo", ".gmo")


def recognises(source: Source) -> bool:
    return source.suffix in _COMPILED or po.is_po(source)


def read(source: Source, pair: Pair) -> Versions:
    return from_pairs(message.lines for message in messages(source, pair))


def declared_language(source: Source) -> str | None:
    if source.suffix in _COMPILED:
        return po.named_language(_catalogue(source).header.get("language", ""))
    found = _LANGUAGE.search("\n".join(source.head))
    return found and po.named_language(found[1])


def messages(source: Source, pair: Pair) -> list[Message]:
    header, entries = _catalogue(source)
    direction, found = _direction(source, po.named_language(header.get("language", "")), pair), []
    for entry in (entry for entry in entries if not entry.fuzzy):
        pairs = [(entry.msgid, entry.msgstr)]
        if forms := entry.msgstr_plural:
            plurals = plurals_of(header.get("plural-forms", ""), pair[::direction][1], len(forms))
            pairs = plurals.pairs(entry.msgid, entry.msgid_plural, forms)
        found += [Message(tuple(map(on_one_line, both)), both) for both in pairs]
    return [message.facing(direction) for message in found if all(message.lines)]


def _catalogue(source: Source) -> po.Catalogue:
    content = read_bytes(source.path)
    if source.suffix in _COMPILED:
        return po.read_mo(source, content)
    return po.read_po(source, content).catalogue


def _direction(source: Source, declared: str | None, pair: Pair) -> int:
    """It translates from English, into the language that its place or its header names."""
    named = list(filter(None, (po.installed_language(source.path), declared)))
    targets = named or [pair[languages.side_of("en", pair) == 0]]
    options = [source.languages] if source.languages else [["en", code] for code in targets]
    for codes in options:
        if direction := languages.direction_of(codes, pair):
            return direction
    raise NoText(
        f"{source.path}: it translates {' into '.join(options[0])}, which does not fit {pair}. "
        "If that is wrong, give the setting `languages`."
    )
