"""Where compiled kernels are kept."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_cache_path

from lexmt.process import is_writable


def kernel_digest(package: Path) -> str:
    """A hash of every source file that takes part in compilation.

    Numba checks only a kernel's own file, so a caller would keep the old code of a changed callee.
    """
    digest = hashlib.sha256()
    for path in sorted(package.rglob("*.py")):
        source = path.read_bytes()
        if path.parent.name == "arrays" or b"lexmt.arrays.jit" in source:
            digest.update(source)
    return digest.hexdigest()[:16]


def cache_folder() -> Path | None:
    """A writable folder for this version of the kernels, or None if there is none."""
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("lexmt")
    folder = Path(base, f"kernels-{kernel_digest(Path(__file__).parents[1])}")
    return folder if is_writable(folder) else None
