"""Named tuples of arrays on disk: a folder of `.npy` files that open memory-mapped."""

import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np

from lexmt.arrays import Array

T = TypeVar("T")


def save(value: Any, folder: Path) -> None:
    """Write each field: an array as `.npy`, a named tuple as a folder, anything else as JSON."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, field in value._asdict().items():
        if isinstance(field, np.ndarray):
            save_array(field, folder / f"{name}.npy")
        elif hasattr(field, "_asdict"):
            save(field, folder / name)
        else:
            (folder / f"{name}.json").write_text(json.dumps(field, ensure_ascii=False), "utf-8")


def save_array(values: Array, path: Path) -> None:
    with path.open("wb") as stream:
        # Given a real file, NumPy writes through C and can miss that the disk is full.
        np.lib.format.write_array(SimpleNamespace(write=stream.write), values)


def load(kind: type[T], folder: Path) -> T:
    fields = {}
    for name, field_kind in kind.__annotations__.items():
        if hasattr(field_kind, "_fields"):
            fields[name] = load(field_kind, folder / name)
        elif (path := folder / f"{name}.json").exists():
            fields[name] = json.loads(path.read_bytes())
        else:
            # Copy-on-write, since Numba would compile each kernel again for read-only arrays.
            fields[name] = np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c"))
    return kind(**fields)
