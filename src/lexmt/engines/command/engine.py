"""The stages of a system that the user's commands train."""

import os
import re
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from lexmt.component import Settings
from lexmt.engines.base import Engine
from lexmt.errors import InputError, suggest
from lexmt.stages.files import UserFile
from lexmt.stages.stage import Stage, Unkeyed

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ALWAYS = ["model", "source_language", "target_language", "threads"]
_PLACEHOLDERS = {
    "train": ["source", "target", "dev_source", "dev_target", "seed", *_ALWAYS],
    "translate": _ALWAYS,
}
_JOBS = "lexmt.engines.command.jobs"


class Command(Engine):
    name = "command"

    @classmethod
    def hooks(cls, settings: Settings) -> set[str]:
        return {"training_pairs", "source_units"}

    @classmethod
    def check(cls, settings: Settings, results: Path) -> None:
        for step, allowed in _PLACEHOLDERS.items():
            if not (command := settings["command"].get(step)):
                raise InputError(
                    f"`engine: command` needs `command: {{{step}: [PROGRAM, ARGUMENT, ...]}}`."
                )
            if unknown := sorted(
                set(PLACEHOLDER.findall(" ".join(map(str, command)))) - set(allowed)
            ):
                raise InputError(
                    f"`{step}` has no placeholder {{{unknown[0]}}}. {suggest(unknown[0], allowed)}"
                )
            program = str(command[0])
            if not shutil.which(
                Path(settings["folder"], program) if os.sep in program else program
            ):
                raise InputError(
                    f"the program {program} is missing, or cannot be run. A command is a list of a "
                    "program and its arguments, not a shell line."
                )

    def _command(self, step: str) -> dict[str, Any]:
        """A `UserCommand`. The files that its arguments name count, so an edited script is run again."""
        words, folder = list(map(str, self.settings["command"][step])), self.settings["folder"]
        files = [UserFile(Path(folder, w)) for w in words if os.path.isfile(Path(folder, w))]
        return {"words": words, "folder": Unkeyed(folder), "files": files}

    @cached_property
    def _source(self) -> dict[str, Any]:
        return {
            "tokenisers": self.system.tokenisers,
            "components": self.system.saved("source_units"),
        }

    @cached_property
    def _models(self) -> list[Stage]:
        system = self.system
        given = {
            "corpus": system.corpus,
            "added": system.given("training_pairs"),
            "dev": system.sets["dev"],
        }
        text = system.run("command_text", f"{_JOBS}:write_text", **given, **self._source)
        train = {"command": self._command("train"), "text": text, "pair": system.pair}
        return [
            system.run("command_train", f"{_JOBS}:train", **train, seed=seed)
            for seed in system.seeds
        ]

    def _translate(self, function: str, **arguments: Any) -> Stage:
        command = self._command("translate")
        return self.system.run(
            "command_translate", f"{_JOBS}:{function}", command=command, **self._source, **arguments
        )

    @cached_property
    def tuned(self) -> Sequence[Stage]:
        return [
            self._translate(
                "score_on_dev",
                model=model,
                dev=self.system.sets["dev"],
                metric=self.settings["metric"],
            )
            for model in self._models
        ]

    def translate(self, testset: str) -> Stage:
        return self._translate(
            "translate_set", models=self._models, tuned=self.tuned, test=self.system.tests[testset]
        )

    @property
    def package(self) -> dict[str, Any]:
        return {
            "manifest": {"engine": self.name, "command": self._command("translate")["words"]},
            "parts": {},
            "parts_by_run": [{"model": model} for model in self._models],
            "components": self.system.saved("source_units"),
            "tuned": self.tuned,
        }
