"""Where compiled kernels are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from lexmt.process import is_writable, source_digest


def cache_folder() -> Path | None:
    """A writable folder for this version of lexmt, or None if there is none.

    Numba checks only a kernel's own file, but it compiles in functions and constants from others.
    """
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("lexmt")
    folder = Path(base, f"kernels-{source_digest()}")
    return folder if is_writable(folder) else None
