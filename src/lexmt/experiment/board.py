"""The state of a run: what each system is doing, and how long the rest will take."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmt.experiment import logs
from lexmt.plan.experiment import Plan
from lexmt.stages.stage import Stage, in_order

DONE, WAITING, FAILED = "done", "waiting", "failed"
# What the longer rules do, and their usual time beside that of a small job.
_RULES = {
    "tokenise": ("tokenising", 2),
    "denoise": ("cleaning the lexicon", 3),
    "language_model": ("estimating the language model", 2),
    "lmplz": ("estimating the language model", 2),
    "align": ("aligning", 4),
    "giza": ("aligning", 30),
    "extract": ("indexing phrases", 2),
    "moses_tables": ("extracting phrases", 10),
    "tune": ("tuning", 15),
    "moses_tune": ("tuning", 100),
    "command_train": ("training", 300),
    "decode": ("translating", 4),
    "moses_decode": ("translating", 10),
    "command_translate": ("translating", 10),
    "evaluate": ("scoring", 2),
}
_SAMPLE = 0.1  # of the work, before its pace says anything


class Row(NamedTuple):
    pair: str
    strategy: str
    jobs: set[int]  # those that it still needs, some of which it shares with others


class Board:
    def __init__(
        self, plan: Plan, outputs: Mapping[int, str], clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`outputs` are the paths that the run's jobs make, by the jobs' numbers."""
        self.stages = {job: plan.stages[path] for job, path in outputs.items()}
        self.pending, self.failed = set(outputs), set[int]()
        self._results, self._clock, self._began = Path(plan.config["results"]), clock, clock()
        self._running: dict[int, float] = {}  # since when
        self._seconds: dict[int, float] = {}  # of those that have ended
        jobs = {path: job for job, path in outputs.items()}
        self.rows = [
            Row(pair, name, {jobs[path] for path in (*in_order(files), *scores) if path in jobs})
            for pair, name, files, scores in _systems(plan)
            if any(path in jobs for path in (*(file.path for file in files), *scores))
        ]

    def log_of(self, job: int) -> Path:
        return self._results / f"{self.stages[job].log}.log"

    def begin(self, job: int) -> None:
        self._running[job] = self._clock()
        self.failed.discard(job)

    def fail(self, job: int) -> None:
        self._running.pop(job, None)
        self.failed.add(job)

    def finish(self, job: int) -> list[Row]:
        """Returns the systems that are done with it."""
        now = self._clock()
        self._seconds[job] = now - self._running.pop(job, now)
        self.pending.discard(job)
        rows = [row for row in self.rows if job in row.jobs]
        for row in rows:
            row.jobs.remove(job)
        return [row for row in rows if not row.jobs]

    def state_of(self, row: Row) -> str:
        if not row.jobs.isdisjoint(self.failed):
            return FAILED
        return self.doing(row.jobs) or (WAITING if row.jobs else DONE)

    def doing(self, jobs: Iterable[int] | None = None) -> str:
        """What those of these jobs that are running do. By default, they are those of no system."""
        running = self._running.keys()
        chosen = (
            running & jobs
            if jobs is not None
            else set(running).difference(*(row.jobs for row in self.rows))
        )
        found: dict[str, list[str]] = defaultdict(list)
        for job in sorted(chosen):
            stage, said = self.stages[job], logs.messages(self.log_of(job), "info")
            activity = (
                _RULES[stage.rule][0] if stage.rule in _RULES else stage.step.replace("_", " ")
            )
            # Of the progress of a job's inner loops, its own comes first.
            shares = re.findall(r"^(\w[\w ]*): (\d+%)$", "\n".join(said), re.MULTILINE)
            found[activity] += (
                [n for what, n in shares if what == activity] or [n for _, n in shares]
            )[-1:]
        return ", ".join(" ".join([activity, *shares]) for activity, shares in found.items())

    @property
    def elapsed(self) -> float:
        return self._clock() - self._began

    def seconds_left(self) -> float | None:
        """A job is taken to last as those of its step have. A new step goes by that most like it."""
        weight_done = sum(_weight(self.stages[job]) for job in self._seconds)
        if not weight_done or weight_done < _SAMPLE * sum(map(_weight, self.stages.values())):
            return None
        seen: dict[object, list[float]] = defaultdict(list)
        for job, seconds in self._seconds.items():
            stage = self.stages[job]
            for kind in (_weight(stage), stage.step, (stage.pair, stage.step)):
                seen[kind].append(seconds)
        usual = {key: float(np.median(seconds)) for key, seconds in seen.items()}
        busy, now, work = sum(self._seconds.values()), self._clock(), 0.0
        weights = [kind for kind in usual if isinstance(kind, int)]
        for job in self.pending:
            stage, spent = self.stages[job], now - self._running.get(job, now)
            near = min((max(w / _weight(stage), _weight(stage) / w), w) for w in weights)[1]
            guess = usual[near] * _weight(stage) / near
            whole = usual.get((stage.pair, stage.step), usual.get(stage.step, guess))
            work += max(whole - spent, spent / 4)
            busy += spent
        side_by_side = min(busy / self.elapsed, len(self.pending)) if busy else 1
        return work / (side_by_side or 1)

    def times(self) -> str:
        minutes, seconds = divmod(round(self.elapsed), 60)
        left = self.seconds_left() if self.pending else None
        return f"{minutes}:{seconds:02} so far" + (
            "" if left is None else f", about {_roughly(left)} left"
        )


def _systems(plan: Plan) -> Iterator[tuple[str, str, list[Stage], list[str]]]:
    """Each one's pair and name, its public files, and the paths of its scores."""
    files = defaultdict(list)
    for stage in plan.public.values():
        files[stage.pair, stage.label, stage.rule == "ship"].append(stage)
    for pair, systems in plan.systems.items():
        for system in systems:
            scores = [stage.path for stage in system.evaluations.values()]
            yield pair, system.name, files[pair, system.name, False], scores
            yield pair, f"{system.name} to ship", files[pair, system.name, True], []


def _weight(stage: Stage) -> int:
    return _RULES[stage.rule][1] if stage.rule in _RULES else 1


def _roughly(seconds: float) -> str:
    if seconds < 90:
        return f"{max(5, 5 * round(seconds / 5))} s"
    return f"{seconds / 60:.0f} min" if seconds < 2 * 3600 else f"{seconds / 3600:.1f} h"
