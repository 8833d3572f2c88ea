"""A corpus or test set as lists of lines, and as the stages hand it on."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lexmt.io.outputs import load_lines, write_lines


class Parallel(NamedTuple):
    source: list[str]
    references: list[list[str]]  # one or more translations, each line for line

    def take(self, rows: Sequence[int]) -> "Parallel":
        source, *references = (
            [lines[row] for row in rows] for lines in (self.source, *self.references)
        )
        return Parallel(source, references)

    def save(self, folder: Path) -> None:
        folder.mkdir()
        write_lines(folder / "source.txt", self.source)
        for number, reference in enumerate(self.references):
            write_lines(folder / f"target.{number}.txt", reference)


def load_side(folder: Path, side: str) -> list[str]:
    """The source, or the first reference, of a saved `Parallel`."""
    return load_lines(folder / ("source.txt" if side == "source" else "target.0.txt"))


def load_shard(folder: Path, shard: int, shards: int) -> list[str]:
    """One of so many equal parts of the source."""
    lines = load_side(folder, "source")
    return lines[len(lines) * shard // shards : len(lines) * (shard + 1) // shards]


def load(folder: Path) -> Parallel:
    paths = sorted(folder.glob("target.*.txt"))
    return Parallel(load_side(folder, "source"), [load_lines(path) for path in paths])
