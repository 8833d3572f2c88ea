"""A trained system, ready to translate any text."""

from collections.abc import Callable, Iterable
from pathlib import Path

from lexmt.arrays.threads import pipe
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
        if isinstance(lines, str):
            raise TypeError("translate takes a list of lines, not one string.")
        translations: list[str] = []
        self.stream([list(lines)], translations.extend)
        return translations

    def stream(self, blocks: Iterable[list[str]], sink: Callable[[list[str]], object]) -> None:
        """Give `sink` the translations of blocks of lines, in order and as soon as they are ready."""
        batches = (block[at : at + BATCH] for block in blocks for at in range(0, len(block), BATCH))
        # One batch's options are gathered while another's are searched.
        pipe(batches, self._translate, sink, min(self.model.threads, 2))

    def _translate(self, lines: list[str]) -> list[str]:
        clean = [without_controls(line.rstrip("\r\n")).replace("\n", " ") for line in lines]
        (drafts,) = self.model.drafts(clean, [self.weights], self.search)
        return self._finisher.text(self._finisher.revise(drafts))
