"""A job's log. Its first line names the job, and its last gives the job's cost or its error."""

import logging
import re
from pathlib import Path
from typing import Any

from lexmt.experiment import records

_OPENING = "lexmt job "
_COST = re.compile(r"^done in ([\d.]+) s, with at most (\d+) MB$", re.MULTILINE)

log = logging.getLogger("lexmt")


def start(path: Path, job: str, threads: int) -> None:
    """Everything goes to the log. Progress, warnings and the cause of a failure are shown too."""
    logging.raiseExceptions = False  # on a full disk, the job's own error says it all
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.INFO)
    label = " ".join(path.with_suffix("").parts[1:])
    terminal.setFormatter(logging.Formatter("[%(label)s] %(message)s", defaults={"label": label}))
    log.setLevel(logging.DEBUG)
    log.addHandler(terminal)
    log.addHandler(logging.FileHandler(path, "w", "utf-8", errors="backslashreplace"))
    log.debug("%s%s on %d threads", _OPENING, job, threads)


def finish(seconds: float, megabytes: int) -> None:
    log.debug("done in %.2f s, with at most %d MB", seconds, megabytes)


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def is_ours(path: Path) -> bool:
    """Or absent, or cut short before its first words."""
    return _OPENING.startswith(_text(path)[: len(_OPENING)])


def failure(path: Path) -> str | None:
    """Why a job failed that has started."""
    text = _text(path)
    if _COST.search(text):
        return None
    cause = re.search(r"^error: (.*)", text, re.MULTILINE | re.DOTALL)
    return cause[1].strip() if cause else "A job was stopped, or killed for its memory or time."


def stage_costs() -> list[dict[str, Any]]:
    """For each `rule` of the latest run's plan: its `jobs`, their `seconds`, and peak `megabytes`."""
    stages = []
    for rule, paths in (records.read("plan", "logs") or {}).items():
        if costs := [cost for path in paths for cost in _COST.findall(_text(Path(path)))]:
            seconds, megabytes = sum(float(s) for s, _ in costs), max(int(m) for _, m in costs)
            stages.append(
                {"rule": rule, "jobs": len(costs), "seconds": seconds, "megabytes": megabytes}
            )
    return sorted(stages, key=lambda stage: -stage["seconds"])
