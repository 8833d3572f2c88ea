"""Filling an XLIFF file. A filled unit gets the state that asks for a review."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from lexmt import languages
from lexmt.errors import InputError
from lexmt.io.catalogues import xliff
from lexmt.io.catalogues.plurals import plurals_of
from lexmt.io.catalogues.xliff import MARK, Marks, Unit
from lexmt.io.source import Source
from lexmt.io.structured import Element, tag_name
from lexmt.languages import Pair
from lexmt.system.filling.messages import (
    XLIFF,
    Message,
    edited,
    line_end_of,
    refuse_other_languages,
)

Edit = tuple[int, int, str]
_QUOTED = r""""[^"]*+"|'[^']*+'"""
_MARKUP = re.compile(
    rf"""(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<!(?:{_QUOTED}|[^>\["'])*+[>\[]"""
    rf"""|(?P<tag><(?:{_QUOTED}|[^>"'])*+>)"""
)
_BOMS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_UNTRANSLATED = ("new", "needs-translation", "initial")


class _Place(NamedTuple):
    """Of an element, in the file's characters."""

    start: int
    inside: int  # after its start tag
    end_tag: int
    stop: int


class _Gap(NamedTuple):
    unit: Unit
    source: Element  # whose text is translated
    marks: Marks
    form: int | None = None  # if it is a plural form that has no unit yet


class XliffDraft:
    def __init__(self, source: Source, content: bytes, pair: Pair) -> None:
        root, self._pair = xliff.read_root(source, content), pair
        self._encoding = _BOMS.get(content[:2]) or root.getroottree().docinfo.encoding
        self._text, elements = content.decode(self._encoding), list(root.iter("{*}*"))
        if len(places := _places(self._text)) != len(elements):
            raise InputError(
                f"{source.path}: an entity of its DTD holds elements, so it cannot be filled."
            )
        self._places, self._formula = (
            dict(zip(elements, places, strict=True)),
            xliff.plural_forms(root),
        )
        self._end = line_end_of(self._text)
        units = list(xliff.units(root))
        ours = [unit for unit in units if _fits(unit, pair)]
        for unit in () if ours else units[:1]:
            refuse_other_languages(source, unit.languages, pair)
        self._gaps = [gap for unit in ours for gap in self._gaps_of(unit)]
        self.wanted = [[Message(gap.marks.text(gap.source), (XLIFF,))] for gap in self._gaps]

    def _gaps_of(self, unit: Unit) -> Iterator[_Gap]:
        segmented = unit.element.find("{*}seg-source")
        source = unit.source if segmented is None else segmented
        if (group := unit.plural_group) is None:
            if _is_empty(unit) and _content(source):
                yield _Gap(unit, source, Marks())
            return
        sources, plurals = (
            group.findall("{*}trans-unit/{*}source"),
            plurals_of(self._formula, self._pair.target),
        )
        ends = {Marks().text(one): one for one in (sources[0], sources[-1])}

        def source_for(form: int) -> Element:
            return ends[
                plurals.source_for(form, Marks().text(sources[0]), Marks().text(sources[-1]))
            ]

        if _is_empty(unit):
            yield _Gap(unit, source_for(sources.index(unit.source)), Marks())
        if unit.source is sources[-1] and _is_empty(unit):
            for form in range(len(sources), plurals.size):
                yield _Gap(unit, source_for(form), Marks(), form)

    def filled(self, texts: Sequence[Sequence[str] | None]) -> bytes:
        edits: list[Edit] = []
        unlabelled = {}
        for gap, translations in zip(self._gaps, texts, strict=True):
            if translations:
                inside = self._as_xml(translations[0], gap.marks)
                edits += (
                    self._filled_unit(gap.unit, inside)
                    if gap.form is None
                    else [self._new_unit(gap, inside)]
                )
                if not gap.unit.file.get(name := gap.unit.language_attributes[1]):
                    unlabelled[gap.unit.file] = {name: self._pair.target.replace("_", "-")}
        edits += [self._with(file, attributes) for file, attributes in unlabelled.items()]
        return edited(self._text, edits).encode(self._encoding, "xmlcharrefreplace")

    def _filled_unit(self, unit: Unit, inside: str) -> Iterator[Edit]:
        if unit.is_version_2:
            yield self._with(unit.element, {"state": "initial", "subState": "lexmt:needs-review"})
        elif unit.element.get("approved") == "yes":
            yield self._with(unit.element, {"approved": "no"})
        if unit.target is None:
            before = unit.element.findall("{*}seg-source") or [unit.source]
            after = self._places[before[0]].stop
            yield after, after, self._indent(unit.source) + self._target(unit, inside)
        else:
            place = self._places[unit.target]
            yield place.start, place.stop, self._target(unit, inside)

    def _target(self, unit: Unit, inside: str) -> str:
        """It keeps the attributes that it had."""
        name = f"{unit.source.prefix}:target" if unit.source.prefix else "target"
        space = unit.source.get("{http://www.w3.org/XML/1998/namespace}space")
        tag = f'<{name} xml:space="{space}">' if space else f"<{name}>"
        if unit.target is not None:
            tag = re.sub(r"\s*/>$", ">", self._start_tag(unit.target))
        state = {} if unit.is_version_2 else {"state": "needs-review-translation"}
        return f"{_with_attributes(tag, state)}{inside}</{name}>"

    def _new_unit(self, gap: _Gap, inside: str) -> Edit:
        """A copy of the group's last, for a form that the source language does not have."""
        unit, place, source = gap.unit, self._places[gap.unit.element], self._places[gap.source]
        number = re.sub(r"\[\d+\]$", "", unit.element.get("id", ""))
        tag = _with_attributes(
            self._start_tag(unit.element), {"id": f"{number}[{gap.form}]", "approved": "no"}
        )
        children = self._text[source.start : source.stop], self._target(unit, inside)
        body = "".join(self._indent(unit.source) + child for child in children)
        indent = self._indent(unit.element)
        return (
            place.stop,
            place.stop,
            f"{indent}{tag}{body}{indent}{self._text[place.end_tag : place.stop]}",
        )

    def _as_xml(self, text: str, marks: Marks) -> str:
        """Each mark becomes the source's own markup again."""
        pieces = re.split(f"({MARK.pattern})", text)
        pieces[::2] = [
            escape(piece).replace("\r", "&#13;").replace("\n", self._end) for piece in pieces[::2]
        ]
        for at in range(1, len(pieces), 2):
            if (mark := pieces[at]) not in marks.elements:  # the source has such a text itself
                pieces[at] = escape(mark)
                continue
            start, inside, end_tag, stop = self._places[marks.elements[mark]]
            if mark.startswith("</"):
                start = end_tag
            elif not mark.endswith(("/>", "}")):
                stop = inside
            pieces[at] = self._text[start:stop]
        return "".join(pieces)

    def _start_tag(self, element: Element) -> str:
        return self._text[self._places[element].start : self._places[element].inside]

    def _with(self, element: Element, attributes: dict[str, str]) -> Edit:
        place = self._places[element]
        return place.start, place.inside, _with_attributes(self._start_tag(element), attributes)

    def _indent(self, element: Element) -> str:
        """The line break and the spaces before it, if it starts a line."""
        start = self._places[element].start
        found = re.search(r"\r?\n[ \t]*\Z", self._text[max(start - 200, 0) : start])
        return found[0] if found else ""


def _places(text: str) -> list[_Place]:
    """Of all elements, in their order. lxml has checked the text, but does not say where they are."""
    places: list[_Place] = []
    opened: list[int] = []
    for markup in (markup for markup in _MARKUP.finditer(text) if markup["tag"]):
        start, stop = markup.span()
        if markup[0].startswith("</"):
            number = opened.pop()
            places[number] = places[number]._replace(end_tag=start, stop=stop)
            continue
        if not markup[0].endswith("/>"):
            opened.append(len(places))
        places.append(_Place(start, stop, stop, stop))
    return places


def _with_attributes(tag: str, attributes: dict[str, str]) -> str:
    for name, value in attributes.items():
        old = [one for one in re.finditer(rf"([^\s=]+)\s*=\s*(?:{_QUOTED})", tag) if one[1] == name]
        new = '{}="{}"'.format(name, escape(value, {'"': "&quot;"}))
        tag = edited(tag, [(*old[0].span(), new)]) if old else f"{tag[:-1]} {new}>"
    return tag


def _fits(unit: Unit, pair: Pair) -> bool:
    return all(
        not code or languages.distance(wanted, code) is not None
        for code, wanted in zip(unit.languages, pair, strict=True)
    )


def _content(element: Element) -> list[str]:
    """Its texts and its codes. Marks of segments are neither."""
    codes = [one.get("id", "") for one in element.iter("{*}*") if tag_name(one) in xliff.CODES]
    return "".join(element.itertext()).split() + codes


def _is_empty(unit: Unit) -> bool:
    """Some tools write a copy of the source as the target of a new unit."""
    if unit.target is None or not _content(unit.target):
        return True
    is_new = unit.state in _UNTRANSLATED and not unit.element.get("subState")
    return is_new and _content(unit.target) == _content(unit.source)
