"""How much of each stage more threads cannot speed up.

    python benchmarks/threads.py EXPERIMENT_DIR --out DIR

EXPERIMENT_DIR has the `config.yaml` and `results` of a finished run. The first job of each kind that
takes threads runs again, on one thread and on `--cores`, and Amdahl's law gives its serial share.
It stops if the two results differ.
"""

import inspect
import shutil
import sys
from annotationlib import Format
from contextlib import chdir
from functools import partial
from pathlib import Path

from measure import parser_for, planned, quickest, show

from lexmt.plugins import definition
from lexmt.process import collect_rarely
from lexmt.stages import calls
from lexmt.stages.stage import Stage, replaced


def run(stage: Stage, threads: int, out: Path) -> None:
    shutil.rmtree(out, ignore_errors=True)
    calls.run(stage.function, replaced(stage.arguments, "value"), out, threads)


def takes_threads(stage: Stage) -> bool:
    function = definition(stage.function)
    return "threads" in inspect.signature(function, annotation_format=Format.STRING).parameters


def contents(folder: Path) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()]


def main() -> None:
    options = parser_for(__doc__, "experiment").parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    collect_rarely()  # as the jobs do
    cores, rows = options.cores, []
    stages = {one.function: one for one in reversed(planned(options.experiment).stages.values())}
    with chdir(options.experiment / "results"):
        for stage in filter(takes_threads, stages.values()):
            outs = {threads: options.out / str(threads) for threads in (1, cores)}
            one, many = (quickest(partial(run, stage, *given), 2) for given in outs.items())
            if contents(outs[1]) != contents(outs[cores]):
                sys.exit(f"{stage.function} depends on the number of threads.")
            serial = max(0, (cores * many / one - 1) / (cores - 1))
            rows.append([stage.function.partition(":")[2], one, many, f"{serial:.0%}"])
    show(rows, ["Stage", "One thread, s", f"{cores} threads, s", "Serial share"])


if __name__ == "__main__":
    main()
