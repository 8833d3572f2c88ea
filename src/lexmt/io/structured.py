"""XML and JSON lines, streamed."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from lexmt.errors import InputError
from lexmt.io.files import on_one_line, read_chunks
from lexmt.io.source import Source

type Element = Any
MAX_JSON_LINE = 50_000_000  # characters; a large Wikidata item has a few million
_PARSING = {"resolve_entities": "internal", "no_network": True, "remove_comments": True}
_BREAK_TYPE = re.compile(
    r"(?:^|[:-])(?:[lpc]b|br|break|linebreak|line_break|newline|tab)(?:_\d+)?$", re.I
)
_BREAK_CODE = re.compile(
    r"</?(?:br|p|div|li|t[dhr]|h[1-6r]|(?:\w+:)?(?:br|tab|line-break))\b|\\(?:[nrt]|par|line|tab)\b|^\s+$",
    re.I,
)


def elements(source: Source, *names: str) -> Iterator[Element]:
    """Each element with one of these names, in any namespace. It is emptied once it is used.

    No DTD and no entity is ever loaded from outside the file.
    """
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(tag=tags, **_PARSING)
    with _parsing(source):
        for chunk in read_chunks(source.path):
            parser.feed(chunk)
            for _, element in parser.read_events():
                yield element
                element.clear(keep_tail=True)
                while element.getprevious() is not None and len(element.getprevious()) == 0:
                    element.getparent().remove(element.getprevious())
        parser.close()


def document(source: Source, content: bytes) -> Element:
    """The root of a whole file, which is loaded as safely."""
    with _parsing(source):
        return etree.fromstring(content, etree.XMLParser(remove_pis=True, **_PARSING))


@contextmanager
def _parsing(source: Source) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{source.path}, line {error.lineno or 1}: not valid XML: {error.msg}"
        ) from None


def tag_name(element: Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def language_of(element: Element) -> str:
    """Its `xml:lang` or `lang`, or that of the nearest element around it."""
    for node in (element, *element.iterancestors()):
        if code := node.get("{http://www.w3.org/XML/1998/namespace}lang") or node.get("lang"):
            return str(code)
    return ""


def text_of(element: Element, without: Collection[str] = ()) -> str:
    """On one line, leaving out what the elements named in `without` hold. A break is a space."""
    return on_one_line("".join(_texts(element, without)))


def _texts(element: Element, without: Collection[str]) -> Iterator[str]:
    yield element.text or ""
    for child in element.iterchildren():
        if tag_name(child) in (*without, "lb"):
            # An empty code does not say what it stands for, but two words must not run together.
            between_words = not child.text and (child.tail or "")[:1].isalnum()
            if is_break(child) or between_words and tag_name(child) in ("ph", "x", "lb", "cp"):
                yield " "
        elif isinstance(child.tag, str):
            yield from _texts(child, without)
        yield child.tail or ""


def is_break(code: Element) -> bool:
    """Whether an inline code of TMX or XLIFF stands for the end of a line or a paragraph."""
    kinds = (code.get(name, "") for name in ("type", "ctype", "subType", "id", "equiv"))
    contents = (code.text or "", code.get("equiv-text", ""), code.get("disp", ""))
    return any(map(_BREAK_TYPE.search, kinds)) or any(map(_BREAK_CODE.search, contents))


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
