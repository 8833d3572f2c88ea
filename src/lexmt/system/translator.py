"""A trained system, ready to translate any text."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from lexmt.engine.decode.decoder import Search
from lexmt.io.files import without_controls
from lexmt.io.source import Source
from lexmt.languages import parse_pair
from lexmt.system.finisher import Finisher
from lexmt.system.folder import read_manifest
from lexmt.system.model import BATCH, Model
from lexmt.system.terms import Terms
from lexmt.text.tokenise import tokenisers


class Translator:
    def __init__(self, folder: Path, threads: int, terms: Source | None = None) -> None:
        manifest = read_manifest(folder)
        self.pair, self.strategy = parse_pair(manifest["pair"]), manifest["strategy"]
        self.weights, self.search = manifest["weights"], Search(**manifest["decoder"])
        sides = tokenisers(manifest["pair"], manifest["text"])
        parts = {
            Path(name).parts[0].partition(".")[0]: folder / Path(name).parts[0]
            for name in manifest["files"]
        }
        self.model = Model(sides, parts, threads)
        self._finisher = Finisher(sides, parts["casing"], parts.get("one_best"))
        if terms:
            from lexmt.lexicon.read import read_lexicons  # polars loads slowly

            entries = read_lexicons([terms], self.pair).select("source", "target")
            self.model.terms = Terms(entries.rows(), self.model.tokeniser)

    def translate(self, lines: Iterable[str]) -> list[str]:
        """One translation for each line, in order."""
        return [line for batch in self.batches(lines) for line in batch]

    def batches(self, lines: Iterable[str]) -> Iterator[list[str]]:
        """The same translations, a batch at a time."""
        if isinstance(lines, str):
            raise TypeError("translate takes a list of lines, not one string.")
        clean = (without_controls(line.rstrip("\r\n")).replace("\n", " ") for line in lines)
        while batch := list(islice(clean, BATCH)):
            (drafts,) = self.model.drafts(batch, [self.weights], self.search)
            yield self._finisher.text(self._finisher.revise(drafts))
