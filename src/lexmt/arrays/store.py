"""Named tuples of arrays on disk, as a folder with a file for each field.

A run's own results are `.npy` files, which open memory-mapped. A system has them packed.
"""

import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any
lazy from compression import zstd

import numpy as np

from lexmt.arrays import Array
lazy from lexmt.arrays.packing import pack, unpack

MARK = ".fields"  # an empty file, which tells such a folder from one that a component wrote itself


def save(value: Any, folder: Path) -> None:
    """Write each field: an array as `.npy`, a named tuple as a folder, anything else as JSON."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).touch()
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


def copy_packed(field: Path, folder: Path) -> None:
    """Put a file that `save` wrote into another folder, in its packed form."""
    if field.suffix == ".npy":
        members = pack(np.load(field, mmap_mode="r"))
        np.savez(folder / f"{field.stem}.npz", allow_pickle=False, **members)
    else:
        (folder / f"{field.name}.zst").write_bytes(zstd.compress(field.read_bytes()))


def load[T](kind: type[T], folder: Path, **given: Any) -> T:
    """The `given` fields are not read."""
    kinds = kind.__annotations__.items()
    return kind(**given, **{n: _field(of, folder, n) for n, of in kinds if n not in given})


def _field(kind: Any, folder: Path, name: str) -> Any:
    if hasattr(kind, "_fields"):
        return load(kind, folder / name)
    if (path := folder / f"{name}.json").exists():
        return json.loads(path.read_bytes())
    if (path := folder / f"{name}.json.zst").exists():
        return json.loads(zstd.decompress(path.read_bytes()))
    if (path := folder / f"{name}.npz").exists():
        return unpack(path)
    # Copy-on-write, since Numba would compile each kernel again for read-only arrays.
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c"))
