"""Timing commands, for the benchmarks."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

LEXMT = [sys.executable, "-m", "lexmt"]


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # the peak of the resident memory of all its processes together


def measure(
    command: Sequence[object], log: Path, stdin: Path | None = None, stdout: Path | None = None
) -> Cost:
    """Run a command in the folder of `log`, which gets its messages."""
    with ExitStack() as files:
        messages = files.enter_context(log.open("ab"))
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [str(part) for part in command],
            cwd=log.parent,
            stdin=files.enter_context(stdin.open("rb")) if stdin else subprocess.DEVNULL,
            stdout=files.enter_context(stdout.open("wb")) if stdout else messages,
            stderr=messages,
        )
        while True:
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.1)
                break
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
        if status:
            sys.exit(f"{command[0]} failed; see {log}")
        return Cost(time.perf_counter() - started, peak / 1e9)
