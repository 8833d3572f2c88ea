"""Where compiled kernels are kept."""

import hashlib
import os
import tempfile
from pathlib import Path

from platformdirs import user_cache_path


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
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
