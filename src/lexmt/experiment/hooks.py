"""What happens before the first job, and after the last."""

import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from lexmt.errors import InputError
from lexmt.evaluate.show import format_rows
from lexmt.evaluate.summary import ONE_RUN, answer, cells
from lexmt.experiment import ledger, lock, logs, records
from lexmt.io.outputs import load_json, remove

SUMMARIES = "work/summaries.json"
_NUMBERS = ("scores.tsv", "report.html", "tables", SUMMARIES)
_COLUMNS = ["pair", "testset", "strategy", "bleu", "bleu_lc", "ter", "chrf", "gain", "p_adjusted"]


def prepare(dag: Any) -> None:
    """Take the lock, spare the user's files, and remove the numbers that may be going stale."""
    pending = set(dag.needrun_jobs())
    current = {str(path) for job in dag.jobs if job not in pending for path in job.output}
    plan: dict[str, list[str]] = defaultdict(list)
    for job in dag.jobs:
        plan[job.rule.name] += map(str, job.log)
    try:
        lock.hold_results()
        _refuse_strangers(pending)
        for path in (Path(name) for name in _NUMBERS if name not in current):
            if not ledger.strangers(path):
                remove(path)
        for path in (Path(name) for job in pending for name in job.log):
            path.unlink(missing_ok=True)
        records.write("plan", "logs", plan)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


def _refuse_strangers(jobs: set[Any]) -> None:
    found = [file for job in jobs for path in job.output for file in ledger.strangers(Path(path))]
    found += [Path(path) for job in jobs for path in job.log if not logs.is_ours(Path(path))]
    if found:
        names = "".join(f"\n  {path.absolute()}" for path in sorted(found)[:10])
        raise InputError(
            "This run would replace files that lexmt did not write, or that were edited since. "
            f"Move them elsewhere, or choose another `results` folder:{names}"
        )


@cache
def show_scores() -> None:
    """Only the first time that it is called."""
    if not Path(SUMMARIES).exists():
        return
    found = load_json(Path(SUMMARIES))
    rows = [
        cells({**summary, "strategy": strategy, **row})
        for summary in found
        for strategy, row in summary["systems"].items()
    ]
    lines = ["", format_rows(rows, [*_COLUMNS, "oov_tokens", "oov_translated"], 3), ""]
    lines += [f"{one['pair']}, {one['testset']}: {answer(one)}" for one in found]
    lines += [ONE_RUN] * (found[0]["runs"] == 1 < len(found[0]["systems"]))
    print(*lines, "", f"The report is {Path('report.html').absolute()}", sep="\n")


def show_failures(dag: Any) -> None:
    """On a cluster, a job's own messages never reach the terminal."""
    for path in sorted(Path(name) for job in dag.needrun_jobs() for name in job.log):
        if path.exists() and (cause := logs.failure(path)):
            print(f"\nerror: {cause}\nIts log is {path.absolute()}", file=sys.stderr)
