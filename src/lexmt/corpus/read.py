"""A corpus or test set as lists of lines, and as the stages hand it on."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lexmt.io.outputs import load_lines, write_lines


class Parallel(NamedTuple):
    source: list[str]
    references: list[list[str]]  # one or more translations, each line for line

    def take(self, rows: Sequence[int]) -> Parallel:
        source, *references = (
            [lines[row] for row in rows] for lines in (self.source, *self.references)
        )
        return Parallel(source, references)

    def shard(self, number: int, shards: int) -> list[str]:
        """One of so many equal parts of the source."""
        size = len(self.source)
        return self.source[size * number // shards : size * (number + 1) // shards]

    @classmethod
    def load(cls, folder: Path) -> Parallel:
        references = (folder / f"target.{n}.txt" for n in range(len(list(folder.glob("target.*")))))
        return cls(load_lines(folder / "source.txt"), list(map(load_lines, references)))

    def save(self, folder: Path) -> None:
        folder.mkdir()
        write_lines(folder / "source.txt", self.source)
        for number, reference in enumerate(self.references):
            write_lines(folder / f"target.{number}.txt", reference)
