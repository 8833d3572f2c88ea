"""The config of a run."""

import json
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexmt.config import load_config
from lexmt.demo import fetch_demo
from lexmt.experiment.run import ending_on_errors
from lexmt.io.settings import Config
from lexmt.process import collect_rarely


def open_experiment(files: Sequence[Path], overrides: Mapping[str, Any], checkout: Path) -> Config:
    """The user's config or, if there is none, the demo's. The two are never merged."""
    collect_rarely()
    if len(files) > 1:
        sys.exit("error: Give one config file; they are not merged.")
    with ending_on_errors():
        if not files:
            fetch_demo(checkout / "data/demo")
        return load_config(
            Path(files[0]) if files else checkout / "config/config.yaml", _typed(overrides)
        )


def _typed(value: Any) -> Any:
    """Snakemake leaves the values inside `--config group={key: value}` as text."""
    if isinstance(value, Mapping):
        return {key: _typed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_typed, value))
    plain = isinstance(value, str) and re.fullmatch(r"true|false|-?[1-9]\d*|-?\d+\.\d+|0", value)
    return json.loads(value) if plain else value
