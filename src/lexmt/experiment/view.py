"""What a run shows. The package `snakemake_logger_plugin_lexmt` tells it of Snakemake's events."""

import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snakemake.logging import logger
lazy from rich.console import Console
lazy from rich.live import Live

from lexmt.experiment import logs
from lexmt.experiment.answer import show_scores
from lexmt.experiment.board import Board
from lexmt.plan.experiment import Plan
from lexmt.terminal import printable, wrapped
lazy from lexmt.experiment.live import picture

if TYPE_CHECKING:
    from rich.console import RenderableType

_UNKNOWN = "A job was stopped, or killed for its memory or time."
_PATIENCE = 10  # seconds


class View:
    """Snakemake's hooks call `start`, `succeed` and `fail`. The plugin calls the rest, from a thread."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.board = plan, Board(plan, {})
        self._lock = threading.Lock()  # of the board, which the picture is drawn from in a thread
        self._live: Live | None = None
        self._attached = self._shows_progress = self._stopped = False
        self._said: set[str] = set()
        self._failures: dict[str, Path] = {}  # each cause, and a log that has it
        self._failure_is_last = False
        logger.info("", extra={"lexmt_view": self})

    # Snakemake's hooks

    def start(self, jobs: Iterable[Any]) -> None:
        outputs = {job.jobid: str(path) for job in jobs for path in job.output}
        self.board = Board(self._plan, outputs)
        logger.info("", extra={"lexmt_start": True})

    def succeed(self) -> None:
        self._end()
        self.show_answer()

    def fail(self) -> None:
        self._end()
        board = self.board
        if self._stopped:
            self.say("The run was stopped. The same command carries on from here.")
            return
        # Without the plugin, the logs are all that is known of the jobs.
        for job in sorted(board.failed if self._attached else board.pending):
            if not logs.is_done(board.log_of(job)) and board.log_of(job).exists():
                self.job_failed(job)
        if not self._failure_is_last:
            for cause, log in self._failures.items():
                self._say_failure(cause, log)
        steps = dict.fromkeys(logs.label_of(board.stages[job]) for job in sorted(board.failed))
        where = f" in {'; '.join(list(steps)[:3])}{' and more' * (len(steps) > 3)}" if steps else ""
        self.say("\n".join(wrapped(f"The run failed{where}. All finished work is kept.")))

    def _end(self) -> None:
        if self._attached:  # the plugin gets its events through a queue
            logger.info("", extra={"lexmt_reached": (reached := threading.Event())})
            reached.wait(_PATIENCE)
        self.close()
        for job in sorted(self.board.pending):
            self._say_warnings(job)

    # The plugin's events

    def attach(self, shows_progress: bool) -> None:
        self._attached, self._shows_progress = True, shows_progress

    def open(self, colour: bool) -> None:
        if not self._shows_progress:
            return
        if sys.stderr.isatty():
            console = Console(stderr=True, no_color=not colour or None)
            if console.is_interactive:
                self._live = Live(
                    console=console,
                    get_renderable=lambda: self._picture(*console.size),
                    refresh_per_second=2,
                    transient=True,
                    redirect_stdout=False,
                    redirect_stderr=False,
                )
                self._live.start(refresh=True)
                return
        systems, jobs = len(self.board.rows), len(self.board.stages)
        self.say(
            f"Running {jobs:,} job{'s' * (jobs != 1)}, for {systems:,} system{'s' * (systems != 1)}."
        )

    def _picture(self, width: int, height: int) -> RenderableType:
        with self._lock:
            return picture(self.board, width, height)

    def close(self) -> None:
        live, self._live = self._live, None
        if live:
            with suppress(OSError):
                live.stop()

    def job_started(self, job: int) -> None:
        with self._lock:
            self.board.begin(job)

    def job_finished(self, job: int) -> None:
        board = self.board
        with self._lock:
            rows = board.finish(job)
        self._say_warnings(job)
        if self._shows_progress and not self._live:
            done = sum(not row.jobs for row in board.rows)
            for number, row in enumerate(rows, done - len(rows) + 1):
                text = f"{row.pair} {row.strategy} is done ({number} of {len(board.rows)}), {board.times()}."
                self.say("\n".join(wrapped(text, later="  ")))

    def job_failed(self, job: int, remark: str | None = None) -> None:
        """`remark` is Snakemake's, which is all that is known if the job never began."""
        with self._lock:
            self.board.fail(job)
        log = self.board.log_of(job)
        unknown = f"{_UNKNOWN} {remark or ''}".strip() if log.exists() or not remark else remark
        cause = next(iter(logs.messages(log, "error")), unknown)
        if not self._stopped and cause not in self._failures and log not in self._failures.values():
            self._failures[cause] = log
            self._say_failure(cause, log)

    def job_restarted(self, job: int) -> None:
        log = self.board.log_of(job)
        self._failures = {cause: one for cause, one in self._failures.items() if one != log}
        self.say(f"Trying {logs.label_of(self.board.stages[job])} again.")

    def stopping(self) -> None:
        self._stopped = True

    def show_answer(self) -> None:
        with suppress(BrokenPipeError):
            show_scores(self._plan)

    # Messages

    def _say_failure(self, cause: str, log: Path) -> None:
        self.say(f"error: {cause}\nIts log is {log}" if log.exists() else f"error: {cause}")
        self._failure_is_last = True

    def _say_warnings(self, job: int) -> None:
        """The systems of a pair often have the same one."""
        for warning in logs.messages(self.board.log_of(job), "warning"):
            if (text := f"{self.board.stages[job].pair}: {warning}") not in self._said:
                self._said.add(text)
                self.say("\n".join(wrapped(text, later="  ")))

    def say(self, text: str) -> None:
        self._failure_is_last = False
        with suppress(OSError):  # a terminal that has gone is no reason to stop the work
            if live := self._live:
                live.console.print(
                    printable(text), markup=False, emoji=False, highlight=False, soft_wrap=True
                )
            else:
                print(printable(text), file=sys.stderr, flush=True)
