"""Named tuples of arrays on disk: a folder of `.npy` files that open memory-mapped."""

from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from lexmt.io.files import load_json, write_json

T = TypeVar("T")


def save(value: Any, folder: Path) -> None:
    """Write each field: an array as `.npy`, a named tuple as a folder, anything else as JSON."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, field in value._asdict().items():
        if isinstance(field, np.ndarray):
            np.save(folder / f"{name}.npy", field)
        elif hasattr(field, "_asdict"):
            save(field, folder / name)
        else:
            write_json(folder / f"{name}.json", field)


def load(kind: type[T], folder: Path) -> T:
    fields = {}
    for name, field_kind in kind.__annotations__.items():
        if hasattr(field_kind, "_fields"):
            fields[name] = load(field_kind, folder / name)
        elif (path := folder / f"{name}.json").exists():
            fields[name] = load_json(path)
        else:
            # Copy-on-write, since Numba would compile each kernel again for read-only arrays.
            fields[name] = np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c"))
    return kind(**fields)
