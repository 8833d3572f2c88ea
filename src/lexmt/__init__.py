"""lexmt finds out which way of using a lexicon most improves phrase-based translation."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexmt.errors import InputError
from lexmt.process import all_cores

if TYPE_CHECKING:
    from lexmt.system.translator import Translator

__version__ = "0.1.0"
__all__ = ["InputError", "load"]


def load(
    folder: str | Path, threads: int | None = None, terms: str | Path | None = None
) -> "Translator":
    """Open a trained system: `lexmt.load(folder).translate(lines)`.

    `terms` is a glossary, in any lexicon format, whose translations are binding.
    """
    from lexmt.io.source import Source
    from lexmt.system.translator import Translator

    return Translator(Path(folder), threads or all_cores(), Source(Path(terms)) if terms else None)
