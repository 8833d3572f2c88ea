"""Removing the work that a config no longer needs."""

import re
from pathlib import Path

from lexmt.experiment import ledger, lock, logs
from lexmt.io.outputs import scratch_beside
from lexmt.plan.experiment import Plan
from lexmt.stages import WORK

_KEYED = re.compile(r"(\.partial-)?[0-9a-f]{20}(\.scratch)?")


def clean(plan: Plan, dry_run: bool) -> tuple[int, int]:
    """Only what lexmt made goes. Returns the number of results, and the bytes that are freed."""
    lock.hold_results()
    results = [path for path in WORK.glob("*/*/*") if _KEYED.fullmatch(path.name) and path.is_dir()]
    results = [path for path in results if str(path) not in plan.stages]
    # An earlier release kept its work under other names, which the ledger has.
    recorded = [
        (name, marks)
        for name, marks in ledger.written_apart_from(plan.public)
        if all(file.startswith(f"{WORK}/") for file in marks)
    ]
    files = [file for path in results for file in path.rglob("*")]
    files += [Path(file) for _, marks in recorded for file in marks]
    freed = _freed([file for file in files if file.is_file()])
    if not dry_run:
        for path in results:
            with scratch_beside(
                WORK / "removed"
            ) as scratch:  # so that half a result never has its name
                path.rename(scratch / path.name)
        for name, marks in recorded:
            ledger.withdraw(name, marks)
        needed = {f"{stage.log}.log" for stage in plan.stages.values()}
        for log in [path for path in Path("logs").rglob("*.log") if str(path) not in needed]:
            if log.is_file() and log.stat().st_size and logs.is_ours(log):
                log.unlink()
                log.with_suffix(".tsv").unlink(missing_ok=True)
    return len(results) + len(recorded), freed


def _freed(files: list[Path]) -> int:
    """A file that a system still links to takes its room all the same."""
    return sum(status.st_size for status in map(Path.stat, files) if status.st_nlink == 1)
