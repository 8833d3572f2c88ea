"""The folder of a trained system. It refers to nothing outside itself."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from isal import isal_zlib

from lexmt.arrays import store
from lexmt.arrays.threads import each
from lexmt.component import Saved
from lexmt.errors import InputError
from lexmt.io.outputs import load_json, write_json
from lexmt.stages.stage import RESULT
from lexmt.translation.hypothesis import Tuned, best_run

FORMAT = 2
MANIFEST = "system.json"
_BLOCK = 1 << 18  # bytes that are checked at a time, which stay in the processor's cache

Manifest = dict[str, Any]


def write_system(
    manifest: Manifest,
    parts: dict[str, Path],
    components: list[Saved],
    tuned: list[Tuned],
    out: Path,
    threads: int,
    parts_by_run: Sequence[dict[str, Path]] = (),
) -> None:
    """It gets the weights, and any of `parts_by_run`, of the run that is best on dev."""
    best = best_run(tuned)
    wanted = {**parts, **(parts_by_run[best] if parts_by_run else {})}
    for one in components:
        wanted |= {
            f"components/{one.name}/{name}": Path(part[RESULT]) for name, part in one.parts.items()
        }
    out.mkdir()
    copies: list[tuple[Path, Path]] = []
    for name, path in wanted.items():
        shutil.copytree(
            path,
            out / name,
            copy_function=lambda source, target: copies.append((Path(source), Path(target))),
            ignore=shutil.ignore_patterns(".snakemake_timestamp", store.MARK),
        )
    each(_copy, sorted(copies, key=lambda copy: -copy[0].stat().st_size), threads)
    files = {
        str(path.relative_to(out)): _mark(path) for path in sorted(out.rglob("*")) if path.is_file()
    }
    listed = [
        {"name": one.name, "settings": one.settings, "parts": list(one.parts)} for one in components
    ]
    details = {"components": listed, "weights": tuned[best].weights, "files": files}
    write_json(out / MANIFEST, {"format": FORMAT, **manifest, **details})


def _copy(source: Path, target: Path) -> None:
    """Arrays are packed. Any other file is shared if it can be, since a hard link takes no room."""
    if source.with_name(store.MARK).exists():
        store.copy_packed(source, target.parent)
        return
    with suppress(OSError):
        os.link(source, target)
        return
    shutil.copyfile(source, target)


def _mark(path: Path) -> list[int]:
    """Its size and its CRC-32."""
    checksum, block = 0, memoryview(bytearray(_BLOCK))
    with path.open("rb", buffering=0) as file:
        while size := file.readinto(block):
            checksum = isal_zlib.crc32(block[:size], checksum)
        return [file.tell(), checksum]


def read_manifest(folder: Path) -> Manifest:
    """In the format that it has, after checking that this release can read that."""
    try:
        manifest: Manifest = load_json(folder / MANIFEST)
        version = manifest["format"]
    except OSError, ValueError, KeyError, TypeError:
        raise InputError(
            f"{folder} is not a lexmt system: it has no readable {MANIFEST}. "
            "A run leaves its systems in results/PAIR/STRATEGY/system."
        ) from None
    if version not in range(1, FORMAT + 1):
        raise InputError(
            f"{folder} has format {version}, and this lexmt reads formats 1 to {FORMAT}. Upgrade lexmt."
        )
    return manifest


def check_files(folder: Path, marks: Mapping[str, list[int]]) -> None:
    for name, mark in marks.items():
        if not (folder / name).is_file() or _mark(folder / name) != mark:
            raise damaged(folder / name)


def damaged(path: Path) -> InputError:
    return InputError(f"{path} is missing, cut short or damaged. Copy the system again.")


def stored_parts(folder: Path, manifest: Manifest) -> tuple[dict[str, Any], list[Saved]]:
    """The engine's parts and the components, as `lexmt.stages.calls` loads them."""
    check_files(folder, manifest["files"])
    parts = {
        name: {RESULT: str(folder / name)}
        for name in ("orthography", "lm", "phrases", "restoration")
    }
    if any(name.startswith("memory/") for name in manifest["files"]):
        parts["memory"] = {RESULT: str(folder / "memory")}
    components = []
    for one in manifest["components"]:
        place = folder / "components" / one["name"]
        components.append(
            Saved(one["name"], one["settings"], {n: {RESULT: str(place / n)} for n in one["parts"]})
        )
    return parts, components
