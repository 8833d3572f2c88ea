"""XLIFF 1 and 2: their units, and a unit's text with its inline codes as marks."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lexmt.errors import InputError
from lexmt.io.source import Source
from lexmt.io.structured import Element, document, is_break, tag_name

SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
# The inline elements that stand for markup of the original format, and hold no text.
_PAIRED_CODES = ("bpt", "ept", "bx", "ex", "it", "sc", "ec", "sm", "em")
CODES = (*_PAIRED_CODES, "ph", "x", "cp")
# Marks are tags and placeholders, which pass through translation.
MARK = re.compile(r"</?xlf:\d+/?>|\{xlf:\d+\}")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Unit(NamedTuple):
    """A `trans-unit` of version 1, or a `segment` of version 2."""

    element: Element
    source: Element
    target: Element | None
    file: Element  # that names the languages

    @property
    def is_version_2(self) -> bool:
        return tag_name(self.element) == "segment"

    @property
    def language_attributes(self) -> tuple[str, str]:
        return (
            ("srcLang", "trgLang") if self.is_version_2 else ("source-language", "target-language")
        )

    @property
    def languages(self) -> list[str | None]:
        """Of the source and the target, where the file says."""
        own = "{http://www.w3.org/XML/1998/namespace}lang"
        sides = zip(self.language_attributes, (self.source, self.target), strict=True)
        return [
            self.file.get(name) or (None if side is None else side.get(own)) for name, side in sides
        ]

    @property
    def state(self) -> str:
        holder = self.element if self.is_version_2 else self.target
        return "" if holder is None else str(holder.get("state", ""))

    @property
    def plural_group(self) -> Element | None:
        """gettext's plural forms are the units of one group, in their order."""
        parent = self.element.getparent()
        return parent if parent.get("restype") == "x-gettext-plurals" else None


def is_xliff(source: Source) -> bool:
    return source.suffix in SUFFIXES or looks_like_xliff("\n".join(source.head))


def looks_like_xliff(start: str) -> bool:
    return bool(re.match(r"(?s)(?:\s|<!--.*?-->|<[?!][^>]*>)*+<(?:\w+:)?xliff\s", start[:5000]))


def read_root(source: Source, content: bytes) -> Element:
    root = document(source, content)
    if tag_name(root) != "xliff":
        raise InputError(
            f"{source.path}, line {root.sourceline}: not XLIFF: it starts with <{tag_name(root)}>."
        )
    return root


def units(root: Element) -> Iterator[Unit]:
    """Those that are to be translated."""
    for element in root.iter("{*}trans-unit", "{*}segment"):
        source = element.find("{*}source")
        is_header = element.get("restype") == "x-gettext-domain-header"
        if source is not None and not is_header and _inherited(element, "translate") != "no":
            files = element.iterancestors("{*}file") if tag_name(element) == "trans-unit" else ()
            yield Unit(element, source, element.find("{*}target"), next(iter(files), root))


def plural_forms(root: Element) -> str:
    """The `Plural-Forms` of the gettext catalogue that the file was made from, if there was one."""
    header = root.find(".//{*}trans-unit[@restype='x-gettext-domain-header']")
    found = re.findall("Plural-Forms:(.*)", "" if header is None else "".join(header.itertext()))
    return str(found[-1]) if found else ""


def _inherited(element: Element, attribute: str) -> str | None:
    values = (node.get(attribute) for node in (element, *element.iterancestors()))
    return next(filter(None, values), None)


class Marks:
    """Numbers the inline elements of a unit, so that one with the same id gets the same mark."""

    def __init__(self) -> None:
        self.elements: dict[str, Element] = {}  # the first that had each mark
        self._numbers: dict[tuple[str, str, int], int] = {}

    def text(self, element: Element) -> str:
        text = "".join(self._pieces(element, Counter()))
        if _inherited(element, _SPACE) == "preserve":
            return text
        return re.sub(r"\n[ \t]\s*", " ", text.strip() if "\n" in text else text)  # indentation

    def _pieces(self, element: Element, seen: Counter[tuple[str, str]]) -> Iterator[str]:
        yield element.text or ""
        for child in element:
            name = tag_name(child), child.get("id") or child.get("mid", "")
            seen[name] += 1
            number = self._numbers.setdefault((*name, seen[name]), len(self._numbers) + 1)
            if (
                name[0] in CODES
                or child.get("translate") == "no"
                or child.get("mtype") == "protected"
            ):
                yield self._mark(
                    f"<xlf:{number}/>" if _is_markup(child) else f"{{xlf:{number}}}", child
                )
            elif not child.text and not len(child):
                yield self._mark(f"<xlf:{number}/>", child)
            else:
                yield self._mark(f"<xlf:{number}>", child)
                yield from self._pieces(child, seen)
                yield self._mark(f"</xlf:{number}>", child)
            yield child.tail or ""

    def _mark(self, mark: str, element: Element) -> str:
        self.elements.setdefault(mark, element)
        return mark


def _is_markup(code: Element) -> bool:
    """As against a value that is put in, which may move in the sentence as a word does."""
    shown = code.text or code.get("equiv-text") or code.get("disp", "")
    return tag_name(code) in _PAIRED_CODES or is_break(code) or shown.startswith("<")
