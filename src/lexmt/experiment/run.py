"""The plan, as the workflow's rules see it, and what happens before the first job and after the last."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from lexmt.errors import InputError
from lexmt.experiment import lock, logs
from lexmt.experiment.public import PublicFiles, refuse_untracked
from lexmt.experiment.view import View
from lexmt.io.settings import Config
from lexmt.plan.experiment import Plan
from lexmt.plugins import fault_in_plugin
from lexmt.process import source_digest
from lexmt.stages import WORK
from lexmt.stages.files import user_files
from lexmt.stages.stage import Stage, replaced


@contextmanager
def ending_on_errors() -> Iterator[None]:
    """Snakemake would show a traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
    except Exception as error:
        if message := fault_in_plugin(error):
            sys.exit(f"error: {message}")
        raise


class Run:
    def __init__(self, config: Config, workflow: Any) -> None:
        """A job on a cluster plans again, in a process that is not the main one."""
        with ending_on_errors():
            self.plan, self._workflow = Plan(config), workflow
            self.public = PublicFiles(self.plan.public if workflow.is_main_process else {})
        self.view = View(self.plan)

    def _is_forced(self) -> bool:
        asked = self._workflow.dag_settings
        return bool(asked and (asked.forceall or asked.forcerun or asked.forcetargets))

    def stage(self, wildcards: Any, public: str = "") -> Stage:
        """`public` is the pattern of a rule's output, unless that is under `work`."""
        path = (public or f"{WORK}/{{pair}}/{{stage}}/{{key}}").format(**wildcards)
        if path not in self.plan.stages:
            sys.exit(
                f"error: The config has no {path}, or its files have changed since the run began."
            )
        return self.plan.stages[path]

    def inputs(self, *names: str, public: str = "") -> Callable[[Any], dict[str, list[str]]]:
        """An input function, for the stage's arguments of these names or, without any, for all of them.

        Dates say nothing of a finished stage: a result's name says what it was made from.
        """

        def paths(wildcards: Any) -> dict[str, list[str]]:
            stage = self.stage(wildcards, public)
            if names and (undeclared := set(stage.inputs) - set(names)):
                raise ValueError(f"The rule {stage.rule} does not declare its inputs {undeclared}.")
            stale = stage.path in self.public.stale
            # A result that exists does not wait for what it was made from, which may be gone.
            finished = not self._is_forced() and not stale and os.path.exists(stage.path)
            found = {}
            for name, arguments in stage.inputs.items():
                given = dict.fromkeys(
                    one.path if isinstance(one, Stage) else one.value for one in arguments
                )
                # Snakemake skips even a missing result that is behind an `ancient` input of a forced job.
                found[name] = (
                    list(map(ancient, filter(os.path.exists, given))) if finished else list(given)
                )
            return found | ({"changed": [self.public.newer_file]} if stale else {})

        return paths

    def job(self, public: str = "") -> Callable[[Any], str]:
        """A function of the wildcards that gives all that `python -m lexmt.jobs` needs."""

        def describe(wildcards: Any) -> str:
            stage = self.stage(wildcards, public)
            return json.dumps(
                {
                    "label": logs.label_of(stage),
                    "function": stage.function,
                    "arguments": replaced(stage.arguments, "value"),
                    "output": stage.path,
                    "public": bool(stage.public),
                    "key": stage.key,
                    "statuses": {
                        k: v for file in user_files(stage) for k, v in file.statuses.items()
                    },
                    "lexmt": source_digest(),
                }
            )

        return describe

    def prepare(self, dag: Any) -> None:
        """Take the lock, spare the user's files, and remove all that is stale."""
        pending = list(dag.needrun_jobs())
        outputs = [
            str(path) for job in pending for path in job.output if str(path) in self.plan.public
        ]
        log_files = [Path(path) for job in pending for path in job.log]
        with ending_on_errors():
            lock.hold_results()
            refuse_untracked(outputs, (path for path in log_files if not logs.is_ours(path)))
            self.public.withdraw_stale()
            for path in log_files:
                path.unlink(missing_ok=True)
