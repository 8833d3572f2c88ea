"""What made a report. It is meant to be mailed, so it has no credentials and no whole paths."""

import platform
import re
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

import yaml

_PACKAGES = ("numpy", "numba", "polars", "sacrebleu", "sacremoses", "rjieba", "opencc", "wordfreq")


def provenance(given: Mapping[str, Any], base: Path) -> dict[str, Any]:
    """`given` has the `config`, `versions`, tuning `seeds` and `checksums`. Paths start at `base`."""
    versions = {**given["versions"], "Python": platform.python_version()}
    return {
        "config": yaml.safe_dump(_discreet(given["config"], base), allow_unicode=True),
        "versions": versions | {name: metadata.version(name) for name in _PACKAGES},
        "seed": given["config"]["seed"],
        "tuning_seeds": given["seeds"],
        "checksums": [
            (_discreet(path, base), digest) for path, digest in given["checksums"].items()
        ],
    }


def _discreet(value: Any, base: Path) -> Any:
    if isinstance(value, Mapping):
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
