"""A corpus or test set as lists of lines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexmt.errors import InputError
from lexmt.io.files import check_same_length, load_lines, read_lines, write_lines
from lexmt.languages import Pair
from lexmt.text.scripts import looks_swapped


class Parallel(NamedTuple):
    source: list[str]
    references: list[list[str]]  # one or more translations, each line for line

    def save(self, folder: Path) -> None:
        folder.mkdir()
        write_lines(folder / "source.txt", self.source)
        for number, reference in enumerate(self.references):
            write_lines(folder / f"target.{number}.txt", reference)


def load_side(folder: Path, side: str) -> list[str]:
    """The source, or the first reference, of a saved `Parallel`."""
    return load_lines(folder / ("source.txt" if side == "source" else "target.0.txt"))


def load(folder: Path) -> Parallel:
    paths = sorted(folder.glob("target.*.txt"))
    return Parallel(load_side(folder, "source"), [load_lines(path) for path in paths])


def read_corpora(specs: Sequence[dict[str, Any]], pair: Pair) -> Parallel:
    """Several corpora, one after another. All keep as many references as each of them has."""
    parts = [_read(spec, pair) for spec in specs]
    references = zip(*(part.references for part in parts), strict=False)
    return Parallel(
        [line for part in parts for line in part.source],
        [[line for piece in pieces for line in piece] for pieces in references],
    )


def _read(spec: dict[str, Any], pair: Pair) -> Parallel:
    paths = [spec["source"], *spec["target"]]
    source, *references = texts = [list(read_lines(Path(path))) for path in paths]
    check_same_length({path: len(text) for path, text in zip(paths, texts, strict=True)})
    if not any(map(str.strip, source)):
        raise InputError(f"{paths[0]}: there is no text in it.")
    if looks_swapped(source, references[0], pair):
        raise InputError(
            f"{paths[0]} and {paths[1]}: by their scripts, these are swapped for {pair}."
        )
    return Parallel(source, references)
