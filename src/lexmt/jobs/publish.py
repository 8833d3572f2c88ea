"""Copies of results, under the paths that users open."""

import shutil
from pathlib import Path

from lexmt.io.outputs import load_json, write_lines


def copy_set(lines: Path, out: Path) -> None:
    shutil.copytree(lines, out, ignore=shutil.ignore_patterns(".*"))


def write_translation(translations: Path, out: Path) -> None:
    """That of the run that is best on dev."""
    texts, best = (load_json(translations / f"{name}.json") for name in ("texts", "best"))
    write_lines(out, texts[best])
