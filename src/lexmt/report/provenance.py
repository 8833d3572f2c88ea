"""What made a report. It is meant to be mailed, so it has no credentials and no whole paths."""

import platform
import re
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

import yaml

_PACKAGES = ("numpy", "numba", "polars", "sacrebleu", "regex", "rjieba", "opencc", "wordfreq")


def provenance(
    config: Mapping[str, Any],
    versions: Mapping[str, str],
    seeds: list[int],
    checksums: Mapping[str, str],
) -> dict[str, Any]:
    """It says nothing of where the experiment or its results lie, so moving them changes nothing."""
    base = Path(config["folder"])
    shown = {key: value for key, value in config.items() if key not in ("folder", "results")}
    shown["strategies"] = [
        {key: value for key, value in one.items() if value} for one in config["strategies"]
    ]
    libraries = {name: metadata.version(name) for name in _PACKAGES}
    return {
        "config": yaml.dump(_discreet(shown, base), Dumper=yaml.CSafeDumper, allow_unicode=True),
        "versions": {**versions, "Python": platform.python_version(), **libraries},
        "seed": config["seed"],
        "tuning_seeds": seeds,
        "checksums": [(_discreet(path, base), digest) for path, digest in checksums.items()],
    }


def _discreet(value: Any, base: Path) -> Any:
    if isinstance(value, Mapping):
        if commands := value.get("command"):  # their arguments may hold a key
            value = {
                **value,
                "command": {step: [words[0], "…"] for step, words in commands.items()},
            }
        return {key: _discreet(inner, base) for key, inner in value.items()}
    if isinstance(value, list):
        return [_discreet(inner, base) for inner in value]
    if not isinstance(value, str):
        return value
    if value.startswith(("http://", "https://")):
        return re.sub(r"(?<=//)[^/]*@|[?#].*", "", value)
    if (path := Path(value)).is_relative_to(base):
        return str(path.relative_to(base))
    return str(Path("…", *path.parts[1:][-2:])) if path.is_absolute() else value
