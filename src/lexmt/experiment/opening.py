"""What the Snakefile calls, apart from the jobs."""

import glob
import json
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexmt.config import Config, load_config
from lexmt.demo import fetch_demo
from lexmt.errors import InputError
from lexmt.evaluate.show import format_scores


def open_experiment(files: Sequence[Path], overrides: Mapping[str, Any], checkout: Path) -> Config:
    """The user's config or, if there is none, the demo's. The two are never merged."""
    if len(files) > 1:
        sys.exit("error: Give one config file; they are not merged.")
    try:
        if not files:
            fetch_demo(checkout / "data/demo")
        return load_config(
            Path(files[0]) if files else checkout / "config/config.yaml", _typed(overrides)
        )
    except InputError as error:
        sys.exit(f"error: {error}")


def _typed(value: Any) -> Any:
    """Snakemake leaves the values inside `--config group={key: value}` as text."""
    if isinstance(value, Mapping):
        return {key: _typed(inner) for key, inner in value.items()}
    plain = isinstance(value, str) and re.fullmatch(r"true|false|-?[1-9]\d*|-?\d+\.\d+|0", value)
    return json.loads(value) if plain else value


def files_of(specs: Sequence[Mapping[str, Any]]) -> list[str]:
    """The files that checked corpus or lexicon settings name."""
    named = [spec[key] for spec in specs for key in ("path", "source", "target") if key in spec]
    return [path for paths in named for path in ([paths] if isinstance(paths, str) else paths)]


def stamps_of(paths: Sequence[str]) -> list[tuple[int, int]]:
    """The size and date of each file. Dates alone would miss a replacement by an older file."""
    files = (file for path in map(Path, paths) for file in _with_companions(path))
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]


def _with_companions(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(filter(Path.is_file, path.rglob("*")))
    if dictd := re.match(r"(.*)\.(?:index|dict)\b", path.name):
        return sorted(path.parent.glob(f"{glob.escape(dictd[1])}.[id]*"))
    return [path]


def show_scores() -> None:
    if (path := Path("scores.tsv")).exists():
        print(f"\n{format_scores(path)}\n\nEverything is in {Path.cwd()}")
