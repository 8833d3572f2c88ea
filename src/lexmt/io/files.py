"""Reading a user's files. Every line of them passes through `decode_blocks`."""

import codecs
import io
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import webencodings
from isal import igzip_lib
from xopen import xopen

from lexmt.errors import InputError

_FORMATS: dict[str, Any] = {".gz": "gz", ".dz": "gz", ".xz": "xz", ".bz2": "bz2"}
COMPRESSIONS = tuple(_FORMATS)
MAX_LINE = 1_000_000  # characters
MAX_EXPANSION = 200  # times its own size that a compressed file may grow, past the next:
FREE_EXPANSION = 32 << 20  # bytes
BLOCK = 1 << 22  # bytes read at a time

# What other programs may take for a line end, and control characters. Tab and LF are not here.
_CONTROLS = [chr(code) for code in (*range(9), *range(11, 32), 0x7F, 0x85, 0x2028, 0x2029)]
_READ_ERRORS: Any = (
    OSError,
    EOFError,
    lzma.LZMAError,
    zlib.error,
    igzip_lib.IsalError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


def decode_blocks(
    chunks: Iterable[bytes], name: str, encoding: str | None = None, longest: int = MAX_LINE
) -> Iterator[str]:
    """Whole lines, many at a time, each ending in LF.

    Only LF ends a line. A byte-order mark and the CR of CRLF go; any other control character
    becomes a space. A block is yielded as soon as it arrives, so a pipe is answered line by line,
    and all the lines before a bad one come before its error. `encoding` is the file's setting, or
    None where users have no such setting.
    """
    if encoding and not webencodings.lookup(encoding):
        raise InputError(
            f"{name}: there is no `encoding` '{encoding}'. Try one such as cp1250 or gbk."
        )
    lines, rest = 0, ""
    for text, fault in _decoded(chunks, encoding):
        text = rest + text
        if (start := _long_line(text, longest)) is not None:
            text = text[:start]
            fault = (
                f"longer than the limit of {longest:,} characters. Lines must end in LF or CRLF."
            )
        whole, newline, rest = text.rpartition("\n")
        if block := whole + newline:
            lines += block.count("\n")
            yield without_controls(block.replace("\r\n", "\n") if "\r" in block else block)
        if fault:
            raise InputError(f"{name}, line {lines + 1}: {fault}")
    if lines == 0 and rest.count("\r") > 1:
        raise InputError(f"{name}, line 1: its lines end in CR alone. Save it with LF or CRLF.")
    if rest:
        yield without_controls(rest.removesuffix("\r")) + "\n"


def _decoded(chunks: Iterable[bytes], encoding: str | None) -> Iterator[tuple[str, str]]:
    """Pieces of text, each with what is wrong after it, if anything is."""
    try:
        for text in webencodings.iter_decode(chunks, encoding or "utf-8", errors="strict")[0]:
            yield text, ""
    except UnicodeDecodeError as error:
        fault = f"byte 0x{error.object[error.start]:02x} is not {error.encoding.upper()}."
        advice = ", or give its code page with the setting `encoding`" if encoding else ""
        before = error.object[: error.start].decode(error.encoding, "replace")
        yield before, f"{fault} Save the text as UTF-8{advice}."


def without_controls(text: str) -> str:
    for control in _CONTROLS:  # many quick scans beat one regular expression
        if control in text:
            text = text.replace(control, " ")
    return text


def on_one_line(text: str) -> str:
    """With one space for each run of spaces and breaks. A no-break space stays what it is."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(filter(None, re.split("[ \t\n]", without_controls(text)))).strip()


def _long_line(text: str, longest: int) -> int | None:
    """Where the first line that is too long starts."""
    start = 0
    while len(text) - start > longest:
        end = text.rfind("\n", start, start + longest + 1)
        if end < 0:
            return start
        start = end + 1
    return None


def read_chunks(path: Path | None, member: str | None = None) -> Iterator[bytes]:
    """The bytes of a file, decompressed, or of standard input (`None`) as they arrive.

    Of a zip archive, it reads the named `member`, or the only one.
    """
    with reading(path):
        if path is None:
            stdin = cast(io.BufferedReader, sys.stdin.buffer)
            if re.fullmatch(b".?\n", stdin.peek(3)):
                yield codecs.BOM_UTF8  # or the decoder would wait for a third byte, in case of one
            yield from iter(lambda: stdin.read1(BLOCK), b"")
        elif path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                info = archive.getinfo(member or only_member(path))
                check_expansion(path, info.compress_size, info.file_size)
                with archive.open(info) as stream:
                    yield from iter(lambda: stream.read(BLOCK), b"")
        else:
            kind = _FORMATS.get(path.suffix.lower())
            with path.open("rb") as raw, xopen(raw, "rb", threads=0, format=kind) as stream:
                for number, chunk in enumerate(iter(lambda: stream.read(BLOCK), b""), 1):
                    if raw.seekable():
                        check_expansion(path, raw.tell(), number * BLOCK)
                    yield chunk


def read_bytes(path: Path) -> bytes:
    return b"".join(read_chunks(path))


class ChunkStream(io.RawIOBase):
    """Chunks as a file, for a parser that wants one."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._current = filter(None, chunks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._current.readinto(buffer)):
            self._current = io.BytesIO(next(self._chunks, b""))
        return size or self._current.readinto(buffer)


@contextmanager
def reading(path: Path | None) -> Iterator[None]:
    """A failure to read or unpack, inside the block, becomes an error that names the file."""
    try:
        yield
    except _READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{name_of(path)}: cannot be read: {reason}") from None


def check_expansion(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, MAX_EXPANSION * packed):
        raise InputError(
            f"{path}: it expands to over {MAX_EXPANSION} times its size, which is the limit. Real "
            "text does not. If the file is sound, decompress it first."
        )


def members(path: Path) -> list[str]:
    """The files in a zip archive, without those that macOS adds."""
    with reading(path), zipfile.ZipFile(path) as archive:
        return [name for name in archive.namelist() if not re.search(r"/$|^__MACOSX/", name)]


def only_member(path: Path) -> str:
    names = members(path)
    if len(names) != 1:
        raise InputError(
            f"{path}: it holds {len(names)} files. Unpack it, and name the one to read."
        )
    return names[0]


def name_of(path: Path | None) -> str:
    return "standard input" if path is None else str(path)


def read_blocks(
    path: Path | None, encoding: str | None = None, longest: int = MAX_LINE
) -> Iterator[str]:
    return decode_blocks(read_chunks(path), name_of(path), encoding, longest)


def split_lines(block: str) -> list[str]:
    return block.split("\n")[:-1]


def read_lines(
    path: Path | None, encoding: str | None = None, longest: int = MAX_LINE
) -> Iterator[str]:
    for block in read_blocks(path, encoding, longest):
        yield from split_lines(block)


def check_same_length(counts: dict[str, int]) -> None:
    """Refuse line-aligned files, given as name to line count, that differ in length."""
    if len(set(counts.values())) > 1:
        found = ", ".join(f"{name} has {count:,}" for name, count in counts.items())
        raise InputError(f"These files must have the same number of lines, but {found}.")
