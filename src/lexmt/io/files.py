"""Text in and out. Every line that lexmt reads from a user passes through `decode_blocks`."""

import io
import json
import lzma
import os
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

import webencodings
from isal import igzip_lib
from xopen import xopen

from lexmt.errors import InputError

COMPRESSIONS = (".gz", ".xz", ".bz2")
MAX_LINE = 1_000_000  # characters
BLOCK = 1 << 22  # bytes read at a time

# What other programs may take for a line end, and control characters. Tab and LF are not here.
_CONTROLS = [chr(code) for code in (*range(9), *range(11, 32), 0x7F, 0x85, 0x2028, 0x2029)]
_READ_ERRORS: Any = (OSError, EOFError, lzma.LZMAError, zlib.error, igzip_lib.IsalError)


def decode_blocks(chunks: Iterable[bytes], name: str, encoding: str = "utf-8") -> Iterator[str]:
    """Whole lines, many at a time, each ending in LF.

    Only LF ends a line. A byte-order mark and the CR of CRLF go; any other control character
    becomes a space. A block is yielded as soon as it arrives, so a pipe is answered line by line.
    """
    lines, rest = 0, ""
    try:
        for text in webencodings.iter_decode(chunks, encoding, errors="strict")[0]:
            whole, newline, rest = (rest + text).rpartition("\n")
            block = whole + newline
            _refuse_long_lines(block + rest, name, lines)
            if block:
                lines += block.count("\n")
                yield without_controls(block.replace("\r\n", "\n") if "\r" in block else block)
    except UnicodeDecodeError as error:
        line = lines + error.object[: error.start].count(b"\n") + 1
        raise InputError(
            f"{name}, line {line}: byte 0x{error.object[error.start]:02x} is not "
            f"{error.encoding.upper()}. Save the file as UTF-8."
        ) from None
    if lines == 0 and rest.count("\r") > 1:
        raise InputError(f"{name}, line 1: its lines end in CR alone. Save it with LF or CRLF.")
    if rest:
        yield without_controls(rest.removesuffix("\r")) + "\n"


def without_controls(text: str) -> str:
    for control in _CONTROLS:  # many quick scans beat one regular expression
        if control in text:
            text = text.replace(control, " ")
    return text


def _refuse_long_lines(text: str, name: str, lines_before: int) -> None:
    start = 0
    while len(text) - start > MAX_LINE:
        end = text.rfind("\n", start, start + MAX_LINE + 1)
        if end < 0:
            line = lines_before + text.count("\n", 0, start) + 1
            raise InputError(
                f"{name}, line {line}: longer than the limit of {MAX_LINE:,} characters. "
                "Lines must end in LF or CRLF."
            )
        start = end + 1


def read_chunks(path: Path | None) -> Iterator[bytes]:
    """The bytes of a file, decompressed, or of standard input (`None`) as they arrive."""
    try:
        if path is None:
            yield from iter(lambda: cast(io.BufferedReader, sys.stdin.buffer).read1(BLOCK), b"")
            return
        with xopen(path, "rb", threads=0) as stream:
            yield from iter(lambda: stream.read(BLOCK), b"")
    except _READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{name_of(path)}: cannot be read: {reason}") from None


def name_of(path: Path | None) -> str:
    return "standard input" if path is None else str(path)


def read_blocks(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    return decode_blocks(read_chunks(path), name_of(path), encoding)


def split_lines(block: str) -> list[str]:
    return block.split("\n")[:-1]


def read_lines(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    for block in read_blocks(path, encoding):
        yield from split_lines(block)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(f"{line}\n" for line in lines)


def load_lines(path: Path) -> list[str]:
    """What `write_lines` wrote."""
    return split_lines(path.read_bytes().decode())


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), "utf-8")


def load_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def print_lines(lines: Iterable[str]) -> None:
    """Write to standard output as UTF-8, whatever the locale, and flush."""
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())
    sys.stdout.buffer.flush()


def check_same_length(counts: dict[str, int]) -> None:
    """Refuse line-aligned files, given as name to line count, that differ in length."""
    if len(set(counts.values())) > 1:
        found = ", ".join(f"{name} has {count:,}" for name, count in counts.items())
        raise InputError(f"These files must have the same number of lines, but {found}.")


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A scratch name for a file or folder. It becomes `path` only if the block succeeds."""
    scratch = path.with_name(f".partial-{path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove(scratch)
    try:
        yield scratch
        os.replace(scratch, path)
    finally:
        _remove(scratch)


@contextmanager
def staged_stream(path: Path) -> Iterator[IO[bytes]]:
    """Like `staged`, but open for writing, and compressed if the name asks for that."""
    with staged(path) as scratch, xopen(scratch, "wb", compresslevel=1, threads=0) as stream:
        yield stream


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
