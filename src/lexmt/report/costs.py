"""Time and memory, from the files of Snakemake's `benchmark`."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any


def stage_costs(benchmarks: Mapping[str, Iterable[Path]]) -> list[dict[str, Any]]:
    """For each `rule` that has any of its files: its `jobs`, their `seconds`, and peak `megabytes`."""
    stages = []
    for rule, paths in benchmarks.items():
        texts = (path.read_text().splitlines() for path in paths if path.exists())
        if rows := [row for lines in texts for row in csv.DictReader(lines, delimiter="\t")]:
            seconds = sum(float(row["s"]) for row in rows)
            # Memory is sampled twice a second, and a shorter job may have no figure.
            peaks = [
                round(float(row["max_rss"])) for row in rows if row["max_rss"] not in ("NA", "-")
            ]
            stages.append(
                {
                    "rule": rule,
                    "jobs": len(rows),
                    "seconds": seconds,
                    "megabytes": max(peaks, default=0),
                }
            )
    return sorted(stages, key=lambda stage: -stage["seconds"])
