"""gettext's PO and MO files, which polib parses.

polib wants a PO file laid out as gettext writes it, while `msgfmt` takes any layout and more escapes.
So it is given the file's statements one to a line, and their places are kept for filling the file in.
"""

import codecs
import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import polib

from lexmt import languages
from lexmt.errors import InputError
from lexmt.io.files import without_controls
from lexmt.io.source import Source

FLAGS, PREVIOUS = "#,", "#|"
_TOKEN = re.compile(
    r'(?P<comment>#[^\r\n]*)|"(?P<string>(?:[^"\\\n]|\\\r?\n|\\.)*+)"'
    r"|(?P<keyword>msgctxt|msgid(?:_plural)?|msgstr(?:\s*\[\s*\d\s*\])?|domain)|\S"
)
_ESCAPE = re.compile(r"(?P<bytes>(?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2})+)|\\\r?\n|\\.")
_CHARSET = re.compile(r"charset=([\w.:-]+)", re.IGNORECASE)
_HEADER = re.compile(rb'^[ \t]*msgid\s*""\s*msgstr((?:\s*".*")+)', re.MULTILINE)
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass
class Statement:
    """A keyword and its strings, or a comment that gettext gives a meaning."""

    keyword: str
    text: str  # still escaped
    start: int  # in the file's characters
    stop: int


class Catalogue(NamedTuple):
    header: Mapping[str, str]  # by names in lower case
    entries: list[polib.POEntry]  # without the header and obsolete ones


class PoFile(NamedTuple):
    catalogue: Catalogue
    text: str
    charset: str
    statements: list[list[Statement]]  # of each entry
    header: list[Statement]


def is_po(source: Source) -> bool:
    return source.suffix in (".po", ".pot") or looks_like_po("\n".join(source.head))


def looks_like_po(start: str) -> bool:
    return bool(re.match(r'(?:\s*+#.*+)*+\s*+(?:msgctxt|msgid) +"', start))


def installed_language(path: Path) -> str | None:
    """gettext finds a catalogue by its place, `de/LC_MESSAGES`, whatever its header says."""
    folder = path.absolute().parent
    return folder.parent.name if re.fullmatch("LC_[A-Z]+", folder.name) else None


def named_language(value: str) -> str | None:
    """The tag in a header's `Language`, unless that is empty or still the template's."""
    is_code = re.fullmatch(r"[a-z]{2,3}(?:[-_@.][\w@.-]+)?", value.strip())
    return value.strip() if is_code else languages.tag_of(value)


def read_mo(source: Source, content: bytes) -> Catalogue:
    try:
        file = polib.mofile(content, encoding="latin-1")  # its header says what the bytes are
        header = {name.lower(): value for name, value in file.metadata.items()}
        charset = _charset(source, header.get("content-type", ""))

        def decoded(text: str) -> str:
            return text.encode("latin-1").decode(charset)

        entries = [
            polib.POEntry(
                msgid=decoded(entry.msgid),
                msgid_plural=decoded(entry.msgid_plural),
                msgstr=decoded(entry.msgstr),
                msgstr_plural={n: decoded(text) for n, text in entry.msgstr_plural.items()},
            )
            for entry in file
        ]
    except (OSError, ValueError, struct.error) as error:
        raise InputError(f"{source.path}: not a valid MO file: {error}") from None
    return Catalogue(header, entries)


def read_po(source: Source, content: bytes) -> PoFile:
    text, charset = _decoded(source, content)
    groups = list(_by_entry(_statements(source, text, charset)))
    rows = [(one, group) for group in groups for one in group if one.keyword != PREVIOUS]
    lines = (
        f"{FLAGS} {one.text}" if one.keyword == FLAGS else f'{one.keyword} "{one.text}"'
        for one, _ in rows
    )
    try:
        file = polib.pofile(without_controls("\n".join(lines)), encoding="utf-8")
    except OSError as error:
        (number,) = re.findall(r"\(line (\d+)\)", str(error))
        wrong = rows[int(number) - 1][0]
        raise _invalid(source, text, wrong.start, f"`{wrong.keyword}` is out of place") from None
    if rows and not (last := rows[-1][0]).keyword.startswith("msgstr"):
        raise _invalid(source, text, last.start, "the last message has no `msgstr`")
    statements = [rows[max(entry.linenum, 1) - 1][1] for entry in file]
    firsts = {group[0].start for group in statements}
    header = next((group for group in groups if group[0].start not in firsts), [])
    fields = {name.strip().lower(): value for name, value in file.metadata.items()}
    return PoFile(Catalogue(fields, list(file)), text, charset, statements, header)


def names_charset(content_type: str, charset: str) -> bool:
    """Whether that field of a header names it, by any of its names."""
    match = _CHARSET.search(content_type)
    with suppress(LookupError):
        return match is not None and codecs.lookup(match[1]).name == charset
    return False


def _charset(source: Source, header: str) -> str:
    """The setting's, or else the header's. A template has none, and UTF-8 includes ASCII."""
    match = _CHARSET.search(header)
    name = match[1] if match and source.encoding == "utf-8" else source.encoding
    try:
        b"a".decode(name, "ignore")
    except LookupError:
        if name.upper() == "CHARSET":
            return "utf-8"
        raise InputError(
            f"{source.path}: there is no encoding '{name}'. Name the right one with the setting `encoding`."
        ) from None
    return codecs.lookup(name).name.replace("ascii", "utf-8")


def _decoded(source: Source, content: bytes) -> tuple[str, str]:
    """A byte-order mark overrules the header. Bad bytes are kept, since a comment may have any."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace"), "utf-8"
    header = None if content.startswith(codecs.BOM_UTF8) else _HEADER.search(content)
    fields = re.sub(r'"\s*"', "", header[1].decode("latin-1")) if header else ""
    charset = _charset(source, fields)
    charset = "utf-8" if charset.startswith("utf") else charset  # with no mark, it is not UTF-16
    return content.removeprefix(codecs.BOM_UTF8).decode(charset, "surrogateescape"), charset


def _statements(source: Source, text: str, charset: str) -> list[Statement]:
    found: list[Statement] = []
    for token in _TOKEN.finditer(text):
        if comment := token["comment"]:
            if comment.startswith((FLAGS, "#!", PREVIOUS)):
                keyword = PREVIOUS if comment.startswith(PREVIOUS) else FLAGS
                found.append(Statement(keyword, comment[2:].strip(), *token.span()))
            while comment.startswith("#~") and found and found[-1].keyword in (FLAGS, PREVIOUS):
                found.pop()  # they are an obsolete entry's
        elif token["keyword"]:
            found.append(Statement("".join(token["keyword"].split()), "", *token.span()))
        elif token["string"] is not None and found and not found[-1].keyword.startswith("#"):
            if byte := _UNDECODED.search(token["string"]):
                problem = f"byte 0x{ord(byte[0]) & 255:02x} is not {charset.upper()}. "
                raise _invalid(
                    source, text, token.start(), f"{problem}Correct the header's charset"
                )
            found[-1].text += _ESCAPE.sub(lambda m: _plain_escape(m, charset), token["string"])
            found[-1].stop = token.end()
        else:
            rest = text[token.start() :][:80].partition("\n")[0].strip()
            raise _invalid(
                source, text, token.start(), f"expected a keyword or a whole string: {rest!r}"
            )
    while found and found[-1].keyword.startswith("#"):
        found.pop()
    return [one for one in found if one.keyword != "domain"]


def _plain_escape(escape: re.Match[str], charset: str) -> str:
    """As polib knows it, which has no bytes in octal or hexadecimal, no bell, and no continued lines."""
    if escape["bytes"]:
        parts = escape["bytes"].split("\\")[1:]
        values = bytes(
            int(part[1:], 16) if part[0] == "x" else int(part, 8) & 255 for part in parts
        )
        return str(polib.escape(values.decode(charset, "replace")))
    return "" if escape[0].endswith("\n") else escape[0].replace("\\a", " ")


def _by_entry(statements: list[Statement]) -> Iterator[list[Statement]]:
    group: list[Statement] = []
    for one in statements:
        if (
            group
            and group[-1].keyword.startswith("msgstr")
            and not one.keyword.startswith("msgstr")
        ):
            yield group
            group = []
        group.append(one)
    if group:
        yield group


def _invalid(source: Source, text: str, at: int, problem: str) -> InputError:
    line = text.count("\n", 0, at) + 1
    return InputError(f"{source.path}, line {line}: not valid PO: {problem}.")
