"""The user's files. Their contents decide what is rerun; their dates say nothing."""

import glob
import hashlib
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lexmt.experiment import STATE, records

Specs = Iterable[Mapping[str, Any]]


def files_of(specs: Specs) -> list[str]:
    """The files that checked corpus or lexicon settings name."""
    named = [spec[key] for spec in specs for key in ("path", "source", "target") if key in spec]
    return [path for paths in named for path in ([paths] if isinstance(paths, str) else paths)]


def checksums_of(specs: Specs) -> dict[str, str]:
    files = (file for path in files_of(specs) for file in _with_companions(Path(path)))
    return {str(file): _checksum(file) for file in files if file.is_file()}


def _with_companions(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(path.rglob("*"))
    if dictd := re.match(r"(.*)\.(?:index|dict)\b", path.name):
        return sorted(path.parent.glob(f"{glob.escape(dictd[1])}.[id]*"))
    return [path]


@cache
def _checksum(path: Path) -> str:
    def compute() -> str:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    with suppress(OSError):
        return str(records.remembered(STATE / "checksums", path, records.status(path), compute))
    return ""  # the job that reads it will say what is wrong
