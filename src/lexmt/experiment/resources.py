"""What a job asks for, from the size of its inputs. Each retry doubles the memory and the time."""

import math
import os
from collections.abc import Callable, Sequence
from typing import Any

from lexmt.process import all_cores
from lexmt.stages.files import megabytes

_BASE_MEGABYTES, _BASE_MINUTES = 1000, 15  # libraries and a first compile
_MEGABYTES_A_THREAD = 2
_ON_A_NODE = 16  # threads at most, since a job that asks for more waits long in a cluster's queue


def threads_for(systems: Sequence[str], cores: int | None, jobs: int = 1) -> Callable[..., int]:
    """Where many systems share one machine, jobs side by side keep it busier than threads do.

    `systems` has a path for each, which exists once it is built. If some are not, only they count.
    Each has so many `jobs` of this kind.
    """
    most = _ON_A_NODE
    if cores and cores <= all_cores():
        building = sum(not os.path.exists(path) for path in systems) or len(systems)
        most = min(math.ceil(cores / jobs), max(1, 2 * cores // building))
    return lambda wildcards, input: min(most, 1 + int(megabytes(input) / _MEGABYTES_A_THREAD))


def needs(memory: float, seconds: float, text_minutes: float = 0) -> dict[str, Callable[..., int]]:
    """Megabytes and seconds for each megabyte of input, and minutes for each of its `dev` or `test` set."""

    def mem_mb(wildcards: Any, input: Any, attempt: int) -> int:
        return math.ceil(_BASE_MEGABYTES + memory * megabytes(input)) << attempt - 1

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        decoding = (
            text_minutes * megabytes([*input.get("dev", ()), *input.get("test", ())])
            if text_minutes
            else 0
        )
        return math.ceil(_BASE_MINUTES + seconds * megabytes(input) / 60 + decoding) << attempt - 1

    return {"mem_mb": mem_mb, "runtime": runtime}
