"""Time, from the files of Snakemake's `benchmark`, and memory, from the jobs' logs beside them."""

import csv
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any


def stage_costs(benchmarks: Mapping[str, Iterable[Path]]) -> list[dict[str, Any]]:
    """For each `rule` that has any of its files: its `jobs`, their `seconds`, and peak `megabytes`."""
    stages = []
    for rule, paths in benchmarks.items():
        if found := [path for path in paths if path.exists()]:
            seconds, peak = sum(map(_seconds, found)), max(map(_megabytes, found))
            stages.append({"rule": rule, "jobs": len(found), "seconds": seconds, "megabytes": peak})
    return sorted(stages, key=lambda stage: -stage["seconds"])


def _seconds(path: Path) -> float:
    rows = csv.DictReader(path.read_text().splitlines(), delimiter="\t")
    return sum(float(row["s"]) for row in rows)


def _megabytes(path: Path) -> int:
    """Snakemake cannot see the memory of a job that starts from the warm process."""
    with suppress(OSError):
        if peak := re.search(
            rb"(?m)^peak memory: (\d+) MB$", path.with_suffix(".log").read_bytes()
        ):
            return int(peak[1])
    return 0
