"""Translations that were made elsewhere, as an engine that trains nothing."""

from collections.abc import Sequence
from pathlib import Path

from lexmt.component import Settings
from lexmt.corpus.read import Parallel
from lexmt.engines.base import Engine
from lexmt.io.files import check_same_length, read_lines
from lexmt.stages.files import UserFile
from lexmt.stages.stage import Stage
from lexmt.translation.hypothesis import Translations


class Imported(Engine):
    name = "translations"
    tuned: Sequence[Stage] = ()
    package = None

    @classmethod
    def hooks(cls, settings: Settings) -> set[str]:
        return set()

    def translate(self, testset: str) -> Stage | None:
        paths = self.settings["translations"].get(str(self.system.pair), {}).get(testset)
        if not paths:
            return None
        files, test = list(map(UserFile, paths)), self.system.tests[testset]
        return self.system.run("import_translations", read_translations, files=files, test=test)


def read_translations(files: list[Path], test: Parallel) -> Translations:
    """Each file is one run, and the first is the one that is shown."""
    texts = [list(read_lines(path)) for path in files]
    lengths = {str(path): len(lines) for path, lines in zip(files, texts, strict=True)}
    check_same_length({"the test set": len(test.source), **lengths})
    return Translations(texts, 0)
