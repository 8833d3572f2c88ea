"""Settings of the whole process, for the entry points."""

import gc
import os


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_rarely() -> None:
    """Python's default has it scan the large libraries' objects over and over as they load."""
    gc.set_threshold(200_000, 100, 100)


def limit_threads(threads: int) -> None:
    """Call before importing polars or NumPy. BLAS gets one thread, so its sums never vary."""
    os.environ.update(
        POLARS_MAX_THREADS=str(threads), OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1"
    )
