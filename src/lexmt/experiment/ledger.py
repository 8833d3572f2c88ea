"""Which files lexmt wrote. Snakemake deletes a job's old outputs, so any other must stop the run."""

import zlib
from pathlib import Path

from lexmt.experiment import records

_EDITABLE = (".txt", ".tsv", ".md", ".tex", ".html")


def note(output: Path, scratch: Path) -> None:
    """Call before `scratch` is renamed to `output`."""
    records.write("written", output, _contents(scratch, output))


def strangers(output: Path) -> list[Path]:
    """The files at or under `output` that lexmt did not write, or that have been edited since."""
    ours = records.read("written", output) or {}
    return [
        Path(name) for name, mark in _contents(output, output).items() if ours.get(name) != mark
    ]


def _contents(path: Path, output: Path) -> dict[str, int]:
    """Each file, by its name under `output`, with a checksum if it is one that users would edit."""
    found = {}
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = output / file.relative_to(path)
        if file.is_file() and file.name != ".snakemake_timestamp":
            editable = name.suffix in _EDITABLE and name.parts[0] != "work"
            found[str(name)] = zlib.crc32(file.read_bytes()) if editable else 0
    return found
