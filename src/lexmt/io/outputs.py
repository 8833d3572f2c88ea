"""Writing files, whole or not at all, and loading what lexmt itself wrote."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from lexmt.errors import InputError


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(f"{line}\n" for line in lines)


def load_lines(path: Path) -> list[str]:
    """What `write_lines` wrote."""
    with path.open(encoding="utf-8", newline="\n") as file:
        return [line[:-1] for line in file]


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), "utf-8")


def load_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def print_lines(lines: Iterable[str], stream: IO[bytes] | None = None) -> None:
    """Write to standard output, or another stream, as UTF-8 whatever the locale, and flush."""
    stream = stream or sys.stdout.buffer
    stream.write("".join(f"{line}\n" for line in lines).encode())
    stream.flush()


def refuse_foreign(path: Path, mark: bytes) -> None:
    """An output may replace an earlier one, which has `mark` near its start, but no other file."""
    if path.is_file():
        with path.open("rb") as stream:
            head = stream.read(1000)
        if head and mark not in head:
            raise InputError(
                f"{path} is not an earlier output of this command, and is left as it is."
            )


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A scratch name for a file or folder. It becomes `path` only if the block succeeds."""
    scratch = path.with_name(f".partial-{path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    remove(scratch)
    try:
        yield scratch
        os.replace(scratch, path)
    finally:
        remove(scratch)


@contextmanager
def staged_stream(path: Path) -> Iterator[IO[bytes]]:
    """Like `staged`, but open for writing, and compressed if the name asks for that."""
    with staged(path) as scratch, xopen(scratch, "wb", compresslevel=1, threads=0) as stream:
        yield stream


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """An empty folder on the same disk as `path`, which goes when the block ends."""
    folder = path.with_name(f"{path.name}.scratch")
    remove(folder)  # that of a job that was killed
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        remove(folder)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
