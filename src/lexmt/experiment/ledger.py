"""Which public files lexmt wrote, and from what. It deletes or replaces no other."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexmt.stages import STATE, WORK, records

# Each record is kept twice, since users may delete `work`, or copy the folder without its hidden files.
_PLACES = (STATE, WORK / "ledger")
_EDITABLE = (".txt", ".tsv", ".md", ".tex", ".html", "system.json")
_TIMESTAMP = ".snakemake_timestamp"
_UNCHECKED = 0

Marks = dict[str, int]  # each file of an output, with a checksum if it is one that users would edit


def _read(kind: str, name: str) -> Any:
    return next(filter(None, (records.read(place / kind / name) for place in _PLACES)), None)


def note(output: Path, scratch: Path, key: str) -> None:
    """Call before `scratch` is renamed to `output`."""
    marks = {
        str(output / file.relative_to(scratch)): _mark(file, output) for file in _files(scratch)
    }
    for place in _PLACES:
        records.write(place / "written" / records.digest(str(output)), marks)
        records.write(place / "keys" / records.digest(str(output)), key)


def _files(path: Path) -> list[Path]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [file for file in files if file.is_file() and file.name != _TIMESTAMP]


def _mark(file: Path, output: Path) -> int:
    editable = file.name.endswith(_EDITABLE) and output.parts[0] != str(WORK)
    return zlib.crc32(file.read_bytes()) if editable else _UNCHECKED


def _is_ours(file: Path, marks: Marks) -> bool:
    return str(file) in marks and marks[str(file)] in (_UNCHECKED, _mark(file, file))


def untracked(output: Path) -> list[Path]:
    """The files at or under `output` that lexmt did not write, or that have been edited since."""
    marks = _read("written", records.digest(str(output))) or {}
    return [file for file in _files(output) if not _is_ours(file, marks)]


def is_current(output: Path, key: str) -> bool:
    """Whether it was made from this key, and none of it has gone."""
    name = records.digest(str(output))
    marks = _read("written", name)
    return bool(marks) and _read("keys", name) == key and all(Path(file).exists() for file in marks)


def written_apart_from(kept: Iterable[str]) -> Iterator[tuple[str, Marks]]:
    """The name and the marks of each record but those of these outputs."""
    names = {path.name for place in _PLACES for path in place.glob("written/*")}
    for name in sorted(names - set(map(records.digest, kept))):
        yield name, _read("written", name) or {}


def withdraw(name: str, marks: Marks) -> list[Path]:
    """Delete a record, and those of its files that are as lexmt wrote them. Returns the others."""
    files = [file for file in map(Path, marks) if not file.is_absolute() and ".." not in file.parts]
    edited = [file for file in files if file.is_file() and not _is_ours(file, marks)]
    for file in set(files) - set(edited):
        file.unlink(missing_ok=True)
    for folder in sorted({folder for file in files for folder in file.parents[:-1]}, reverse=True):
        if folder.is_dir() and {path.name for path in folder.iterdir()} <= {_TIMESTAMP}:
            (folder / _TIMESTAMP).unlink(missing_ok=True)
            with suppress(OSError):
                folder.rmdir()
    for place in _PLACES:
        for kind in ("keys", "written"):
            (place / kind / name).unlink(missing_ok=True)
    return edited
