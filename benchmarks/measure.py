"""What the benchmarks share: their options, timing, and running an experiment."""

import argparse
import csv
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from tabulate import tabulate

from lexmt.config import load_config
from lexmt.plan.experiment import Plan
from lexmt.report.costs import stage_costs
from lexmt.stages import calls
from lexmt.stages.stage import RESULT, Result

ROOT = Path(__file__).absolute().parents[1]
LEXMT = [sys.executable, "-m", "lexmt"]
SNAKEMAKE = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile"]
STUDY_A = ["baseline", "api", "cem", "ced", "uem", "dtd-1", "dtd-10"]


def parser_for(description: str, *paths: str) -> argparse.ArgumentParser:
    """With these paths, which are all required, and `--out` and `--cores`."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in (*paths, "--out"):
        required = {"required": True} if name.startswith("--") else {}
        parser.add_argument(name, type=lambda text: Path(text).absolute(), **required)
    parser.add_argument("--cores", type=int, default=2)
    return parser


def show(rows: Sequence[object], headers: Sequence[str] | str = "keys") -> None:
    print(tabulate(rows, headers, "github", floatfmt=".2f", intfmt=","), end="\n\n", flush=True)


def quickest(action: Callable[[], object], tries: int = 3) -> float:
    """In seconds."""
    times = []
    for _ in range(tries):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return min(times)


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


def pair_in(corpus: Path, tests: Sequence[str] = ("test",), **more: object) -> dict[str, object]:
    """The settings of a pair whose folder holds train, dev and these test sets."""
    sets = {name: corpus / name for name in tests}
    return {"train": corpus / "train", "dev": corpus / "dev", "test": sets, **more}


def write_config(work: Path, **config: object) -> Path:
    """With one tuning run, unless `config` says otherwise."""
    work.mkdir(parents=True, exist_ok=True)
    (work / "config.yaml").write_text(json.dumps({"tuning": {"runs": 1}} | config, default=str))
    return work / "config.yaml"


def experiment(work: Path, cores: int, *targets: str, **config: object) -> Cost:
    """Run it in the folder `work`."""
    command = [*LEXMT, "run", write_config(work, **config), "--cores", cores, *targets]
    return measure(command, work / "log")


def scores(work: Path) -> list[dict[str, str]]:
    with (work / "results/scores.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def planned(work: Path) -> Plan:
    """The stages of the experiment in that folder."""
    return Plan(load_config(work / "config.yaml"))


def result_of(work: Path, stage: Result, kind: Any = dict) -> Any:
    return calls.load(kind, work / "results" / stage.value[RESULT])


def costs(work: Path) -> list[dict[str, Any]]:
    """Of each rule of the experiment in that folder."""
    benchmarks = planned(work).benchmarks
    return stage_costs(
        {rule: [work / "results" / path for path in paths] for rule, paths in benchmarks.items()}
    )
