"""The folder of a trained system. It refers to nothing outside itself."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexmt.errors import InputError
from lexmt.io.outputs import load_json, write_json

FORMAT = 1
MANIFEST = "system.json"


def write_system(folder: Path, manifest: dict[str, Any], parts: Mapping[str, Path]) -> None:
    """`parts` are the files and folders to take in, by their names in the system."""
    folder.mkdir()
    for name, path in parts.items():
        if path.is_dir():
            shutil.copytree(
                path, folder / name, copy_function=_share, ignore=shutil.ignore_patterns(".*")
            )
        else:
            _share(path, folder / name)
    sizes = {
        str(p.relative_to(folder)): p.stat().st_size
        for p in sorted(folder.rglob("*"))
        if p.is_file()
    }
    write_json(folder / MANIFEST, {"format": FORMAT, **manifest, "files": sizes})


def _share(source: str | Path, target: str | Path) -> None:
    """Systems have much in common, and a hard link takes no room."""
    with suppress(OSError):
        os.link(source, target)
        return
    shutil.copyfile(source, target)


def read_manifest(folder: Path) -> dict[str, Any]:
    """After checking that this release can read the system, and that it is whole."""
    try:
        manifest: dict[str, Any] = load_json(folder / MANIFEST)
        version, sizes = manifest["format"], manifest["files"]
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{folder} is not a lexmt system: it has no readable {MANIFEST}. "
            "A run leaves its systems in results/PAIR/STRATEGY/system."
        ) from None
    if version != FORMAT:
        raise InputError(
            f"{folder} has format {version}, and this lexmt reads format {FORMAT}. Upgrade lexmt."
        )
    for name, size in sizes.items():
        if not (folder / name).is_file() or (folder / name).stat().st_size != size:
            raise InputError(f"{folder / name} is missing or cut short. Copy the system again.")
    return manifest
