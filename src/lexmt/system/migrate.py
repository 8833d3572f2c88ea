"""Opening a system of format 1. It is brought up to date in memory, and its folder is never written."""

from pathlib import Path
from typing import Any

import numpy as np

from lexmt.component import Saved
from lexmt.components import Registry, parts_of
from lexmt.engines.builtin.phrases.migrate import index_of_format_1
from lexmt.stages.stage import RESULT
from lexmt.system.folder import Manifest, damaged
from lexmt.system.migrate_text import text_parts
from lexmt.translation.hypothesis import DEFAULT

_ZEROS = (
    256,
    4096,
)  # no array ends in a third of zeros, counted as at least and at most so many bytes


def from_format_1(folder: Path, manifest: Manifest) -> tuple[Manifest, dict[str, Any], list[Saved]]:
    """The manifest of today's format, and what `stored_parts` gives."""
    _check_files(folder, manifest["files"])
    manifest["weights"][DEFAULT] = manifest["weights"].pop("familiar")
    registry, names = Registry(), sorted(set(parts_of(manifest["strategy"])))
    kinds = sorted(
        ((registry.kind_of(name), name) for name in names), key=lambda item: item[0].order
    )
    kinds += [(kind, kind.name) for kind in registry.standing_kinds]
    found = (kind.from_format_1(name, folder, manifest) for kind, name in kinds)
    components = {one.name: one for one in found if one}
    parts = text_parts(folder, manifest, index_of_format_1(folder / "phrases"))
    parts["lm"] = {RESULT: str(folder / "lm")}
    return manifest | {"engine": "builtin"}, parts, list(components.values())


def _check_files(folder: Path, sizes: dict[str, int]) -> None:
    """This format has no checksums. A copy that was interrupted shows by its size, or ends in zeros."""
    for name, size in sizes.items():
        path, tail = folder / name, min(size // 3, _ZEROS[1])
        if not path.is_file() or path.stat().st_size != size:
            raise damaged(path)
        if tail >= _ZEROS[0] and not np.fromfile(path, np.uint8, offset=size - tail).any():
            raise damaged(path)
        if path.name == "suffixes.npy":
            suffixes = np.load(path, mmap_mode="r")
            if 2 * suffixes.sum(dtype=np.int64) != len(suffixes) * (len(suffixes) - 1):
                raise damaged(path)
