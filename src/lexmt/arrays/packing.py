"""An array in a small file, without loss. Each column is compressed by itself, since its values are alike."""

from compression import zstd
from pathlib import Path

import numpy as np
from pcodec import ChunkConfig, standalone

from lexmt.arrays import Array

_SETTINGS = ChunkConfig(compression_level=4, enable_8_bit=True)


def _columns(values: Array) -> list[Array]:
    """Views of one dimension, which together hold all the values."""
    if values.dtype.names:
        return [column for name in values.dtype.names for column in _columns(values[name])]
    if values.ndim > 1:
        return [column for part in np.moveaxis(values, -1, 0) for column in _columns(part)]
    return [values]


def _holds_numbers(values: Array) -> bool:
    """Pcodec is for those. Zstandard finds the repeats in a text's bytes, and takes any other type."""
    columns, is_text = _columns(values), values.dtype == np.uint8 and values.ndim == 1
    if is_text or values.size <= len(columns) ** 2:  # each column has a header
        return False
    return all(one.dtype.isnative and one.dtype.char in "bBhHiIlLqQefd" for one in columns)


def pack(values: Array) -> dict[str, Array]:
    """The members of its `.npz` file."""
    if _holds_numbers(values):
        columns = map(np.ascontiguousarray, _columns(values))
        packed = {
            f"{n}": standalone.simple_compress(one, _SETTINGS) for n, one in enumerate(columns)
        }
    else:
        packed = {"bytes": zstd.compress(values.tobytes())}
    members = {name: np.frombuffer(data, np.uint8) for name, data in packed.items()}
    return {"type": np.empty(0, values.dtype), "shape": np.array(values.shape, np.int64), **members}


def unpack(path: Path) -> Array:
    with np.load(path) as members:
        values = np.empty(members["shape"], members["type"].dtype)
        if "bytes" in members:
            data = zstd.decompress(members["bytes"])
            values.reshape(-1).view(np.uint8)[:] = np.frombuffer(data, np.uint8)
        else:
            for number, column in enumerate(_columns(values)):
                column[:] = standalone.simple_decompress(members[f"{number}"].tobytes())
    return values
