"""XML and JSON lines, streamed."""

import json
from collections.abc import Collection, Iterator
from typing import Any, TypeAlias

from lxml import etree

from lexmt.errors import InputError
from lexmt.io.files import read_chunks
from lexmt.io.source import Source

Element: TypeAlias = Any
MAX_JSON_LINE = 50_000_000  # characters; a large Wikidata item has a few million


def elements(source: Source, *names: str) -> Iterator[Element]:
    """Each element with one of these names, in any namespace. It is emptied once it is used.

    No DTD and no entity is ever loaded from outside the file.
    """
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(
        tag=tags, resolve_entities="internal", no_network=True, remove_comments=True
    )
    try:
        for chunk in read_chunks(source.path):
            parser.feed(chunk)
            for _, element in parser.read_events():
                yield element
                element.clear(keep_tail=True)
                while element.getprevious() is not None and len(element.getprevious()) == 0:
                    element.getparent().remove(element.getprevious())
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{source.path}, line {error.lineno or 1}: not valid XML: {error.msg}"
        ) from None


def language_of(element: Element) -> str:
    """Its `xml:lang` or `lang`, or that of the nearest element around it."""
    for node in (element, *element.iterancestors()):
        if code := node.get("{http://www.w3.org/XML/1998/namespace}lang") or node.get("lang"):
            return str(code)
    return ""


def text_of(element: Element, without: Collection[str] = ()) -> str:
    """On one line, leaving out what the elements named in `without` hold."""
    etree.strip_elements(element, *(f"{{*}}{name}" for name in without), with_tail=False)
    return " ".join("".join(element.itertext()).split())


def json_lines(source: Source) -> Iterator[dict[str, Any]]:
    """One object a line. The lines may be the items of one array."""
    for number, line in enumerate(source.lines(MAX_JSON_LINE), 1):
        if text := line.strip().lstrip("[").rstrip(",]"):
            try:
                yield dict(json.loads(text))
            except (ValueError, TypeError) as error:
                raise InputError(
                    f"{source.path}, line {number}: not one JSON object: {error}"
                ) from None
