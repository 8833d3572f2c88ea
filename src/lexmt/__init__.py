"""lexmt finds out which way of using a lexicon most improves phrase-based translation."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexmt.errors import InputError
from lexmt.process import all_cores
lazy from lexmt.report.frames import Results
lazy from lexmt.system.translator import open_system

if TYPE_CHECKING:
    from lexmt.system.translator import Translator

__version__ = "0.2.0"
__all__ = ["InputError", "load", "results"]


def load(
    folder: str | Path,
    threads: int | None = None,
    terms: str | Path | None = None,
    plugins: Sequence[str | Path] = (),
    run_commands: bool = False,
    memory: bool = True,
) -> Translator:
    """Open a trained system: `lexmt.load(folder).translate(lines)`.

    `terms` is a glossary, in any lexicon format, whose translations are binding. `plugins` are the
    files of your own components that the system uses. One that was trained by `engine: command` runs
    the command that its folder names, and opens only with `run_commands`. Without `memory`, even a line
    of the training data is decoded.
    """
    glossary = Path(terms) if terms else None
    return open_system(
        Path(folder), threads or all_cores(), glossary, plugins, run_commands, memory
    )


def results(folder: str | Path) -> Results:
    """An experiment's `results` folder. Its `.scores` and `.sentences` are pandas tables."""
    return Results(Path(folder))
