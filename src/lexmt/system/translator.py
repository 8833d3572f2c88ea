"""A trained system, ready to translate any text."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from lexmt.engine.decode.decoder import Search
from lexmt.io.files import without_controls
from lexmt.languages import parse_pair
from lexmt.system.finisher import Finisher
from lexmt.system.folder import read_manifest
from lexmt.system.model import BATCH, Model
from lexmt.text.tokenise import TextSettings


class Translator:
    def __init__(self, folder: Path, threads: int) -> None:
        manifest = read_manifest(folder)
        self.pair, self.strategy = parse_pair(manifest["pair"]), manifest["strategy"]
        self._weights, self._search = manifest["weights"], Search(**manifest["decoder"])
        text = TextSettings(**manifest["text"])
        one_best = folder / "one_best.parquet"
        self._model = Model(self.pair, text, folder / "lm", folder / "phrases", threads)
        self._finisher = Finisher(
            self.pair, text, folder / "casing.json", one_best if one_best.exists() else None
        )

    def translate(self, lines: Iterable[str]) -> list[str]:
        """One translation for each line, in order."""
        return [line for batch in self.batches(lines) for line in batch]

    def batches(self, lines: Iterable[str]) -> Iterator[list[str]]:
        """The same translations, a batch at a time."""
        if isinstance(lines, str):
            raise TypeError("translate takes a list of lines, not one string.")
        clean = (without_controls(line.rstrip("\r\n")).replace("\n", " ") for line in lines)
        while batch := list(islice(clean, BATCH)):
            (drafts,) = self._model.drafts(batch, [self._weights], self._search)
            yield self._finisher.text(self._finisher.revise(drafts))
