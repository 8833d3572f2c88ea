"""Princeton WordNet 3.0, as a folder or a tar archive. It is the English side for OMW files."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from lexmt.errors import InputError
from lexmt.io.files import check_expansion, decode_blocks, read_bytes, reading, split_lines
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.lexicon.entries import Sense, sense_table

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def recognises(source: Source) -> bool:
    return source.path.is_dir() or source.suffix in (".tar", ".tgz")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    files = database(
        source.path, [f"{kind}.{part}" for kind in ("index", "data") for part in PARTS]
    )
    return sense_table(
        (sense for part in PARTS for sense in _senses(files, part, source.path)), pair
    )


def database(path: Path, names: list[str]) -> dict[str, list[list[str]]]:
    """The rows of the named files, as fields. The licence at the top of each is indented."""
    if path.is_dir():
        found = {
            file.name: read_bytes(file) for file in sorted(path.rglob("*")) if file.name in names
        }
        if not found and len(archives := list(path.glob("*.tar.*"))) == 1:
            return database(archives[0], names)
    else:
        found = dict(_unpack(path, names))
    if name := min(set(names) - set(found), default=None):
        raise InputError(f"{path}: this is no WordNet database, since it has no {name}.")
    texts = {name: "".join(decode_blocks([found[name]], f"{path}/{name}")) for name in names}
    return {
        name: [x.split() for x in split_lines(text) if x[:1].strip()]
        for name, text in texts.items()
    }


def _unpack(path: Path, names: list[str]) -> Iterator[tuple[str, bytes]]:
    with reading(path), tarfile.open(path) as archive:
        for member in archive:
            check_expansion(path, path.stat().st_size, member.offset_data + member.size)
            name = Path(member.name).name
            if name in names and member.isfile() and (stream := archive.extractfile(member)):
                yield name, stream.read()


def _senses(files: dict[str, list[list[str]]], part: str, path: Path) -> Iterator[Sense]:
    try:
        numbers = {
            (row[0], offset): number
            for row in files[f"index.{part}"]
            for number, offset in enumerate(row[-int(row[2]) :], 1)
        }
        for row in files[f"data.{part}"]:
            for word in row[4 : 4 + 2 * int(row[3], 16) : 2]:
                lemma = re.sub(r"\([a-z]+\)$", "", word)  # where an adjective may stand
                number = numbers.get((lemma.lower(), row[0]), 0)
                yield Sense(
                    f"{row[0]}-{PARTS[part]}", "en", lemma.replace("_", " "), sense_number=number
                )
    except ValueError, IndexError:
        raise InputError(
            f"{path}: index.{part} or data.{part} is not in WordNet's format."
        ) from None
