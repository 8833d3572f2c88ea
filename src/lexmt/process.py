"""Settings of the whole process, for the entry points."""

import gc
import os
import tempfile
from contextlib import suppress
from pathlib import Path


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def all_megabytes() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20


def collect_rarely() -> None:
    """Python's default has it scan the large libraries' objects over and over as they load."""
    gc.set_threshold(200_000, 100, 100)


def limit_threads(threads: int) -> None:
    """Call before importing polars or NumPy. BLAS gets one thread, so its sums never vary."""
    os.environ.update(
        POLARS_MAX_THREADS=str(threads), OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1"
    )


def is_writable(folder: Path) -> bool:
    """It is made if need be."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return True
    return False
