"""Settings of the whole process, for the entry points."""

import gc
import hashlib
import math
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import cast
lazy import pickle
lazy import subprocess

PACKAGE = Path(__file__).parent
CGROUPS, MEMBERSHIP = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


@cache
def source_digest() -> str:
    """A hash of every source file of lexmt."""
    digest = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def all_cores() -> int:
    """Those that this process may use, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = _limits("", "cpu.max") + _limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")
    return min([cores or 1, *(math.ceil(quota / period) for quota, period in quotas)])


def all_megabytes() -> int:
    """The machine's memory or, if it is less, that of the container or the Slurm allocation."""
    sizes = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20]
    limits = _limits("", "memory.max") + _limits("memory", "memory.limit_in_bytes")
    sizes += [size >> 20 for (size,) in limits]
    sizes.append(int(os.environ.get("SLURM_MEM_PER_NODE", 0)))
    cpus = int(os.environ.get("SLURM_CPUS_ON_NODE", 1))
    sizes.append(cpus * int(os.environ.get("SLURM_MEM_PER_CPU", 0)))
    return min(size for size in sizes if size > 0)


def _limits(controller: str, *names: str) -> list[list[int]]:
    """The numbers in these files, for this process's control group and each one above it.

    Version 2 of control groups has one tree, whose `controller` is the empty name.
    """
    found = []
    for line in MEMBERSHIP.read_text().splitlines() if MEMBERSHIP.exists() else []:
        _, controllers, group = line.split(":", 2)
        if controller not in controllers.split(","):
            continue
        for folder in (Path(group[1:]), *Path(group[1:]).parents):
            with suppress(OSError):
                texts = [(CGROUPS / controller / folder / name).read_text() for name in names]
                words = " ".join(texts).split()
                if all(map(str.isdecimal, words)):  # "max" and -1 mean no limit
                    found.append(list(map(int, words)))
    return found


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


def in_working_process[T](function: Callable[..., T], *arguments: object) -> T:
    """Call a function that uses polars, whose threads a fork leaves behind so that it would hang.

    In a process that was forked after polars had been loaded, a new interpreter makes the call.
    """
    if not _forks_after_polars:
        return function(*arguments)
    code = (
        "import pickle, sys; function, arguments = pickle.load(sys.stdin.buffer)\n"
        "try: result = function(*arguments)\n"
        "except Exception as error: result = error\n"
        "pickle.dump(result, sys.stdout.buffer)"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    call = pickle.dumps((function, arguments))
    result = pickle.loads(
        subprocess.check_output([sys.executable, "-P", "-c", code], input=call, env=environment)
    )
    if isinstance(result, Exception):
        raise result
    return cast(T, result)


_forks_after_polars: set[str] = set()
os.register_at_fork(
    after_in_child=lambda: _forks_after_polars.update({"polars"} & set(sys.modules))
)
