"""The files that users open. They are copies of the stages' results, and none may go stale."""

import os
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from lexmt.errors import InputError
from lexmt.experiment import ledger
from lexmt.stages import STATE, WORK
from lexmt.stages.stage import Stage


class PublicFiles:
    def __init__(self, stages: Mapping[str, Stage]) -> None:
        present = [path for path in stages if os.path.lexists(path)]
        self._current = {
            path for path in present if ledger.is_current(Path(path), stages[path].key)
        }
        self.stale = set(present) - self._current
        refuse_untracked(self.stale)
        # Snakemake may delete any output that it is asked for, so it is not asked for an edited one.
        edited = {path for path in self._current if ledger.untracked(Path(path))}
        self.wanted = [path for path in stages if path not in edited]

    @cached_property
    def newer_file(self) -> str:
        """Snakemake goes by dates, so a stale file is given this one as an input. It goes with the run."""
        STATE.mkdir(exist_ok=True)
        self._marker = tempfile.NamedTemporaryFile(dir=STATE, prefix="changed-", buffering=0)  # noqa: SIM115
        self._marker.write(os.urandom(16))
        dates = (
            file.stat().st_mtime
            for path in map(Path, self.stale)
            for file in (path, *path.glob(".*"))
        )
        os.utime(self._marker.name, (later := max(time.time(), *dates) + 2, later))
        return self._marker.name

    def withdraw_stale(self) -> None:
        """Before the first job: all that the config no longer gives, or no longer asks for."""
        if self.stale:
            os.utime(self.newer_file, (0, 0))  # or a job's output would seem older than its input
        for name, marks in ledger.written_apart_from(self._current):
            if not any(
                file.startswith(f"{WORK}/") for file in marks
            ):  # `lexmt clean` removes those
                for file in ledger.withdraw(name, marks):
                    print(
                        f"{file.absolute()} is out of date, but it was edited, so it stays.",
                        file=sys.stderr,
                    )


def refuse_untracked(outputs: Iterable[str], others: Iterable[Path] = ()) -> None:
    if found := [*(file for path in outputs for file in ledger.untracked(Path(path))), *others]:
        names = "".join(f"\n  {path.absolute()}" for path in sorted(found)[:10])
        raise InputError(
            "This run would replace files that lexmt did not write, or that were edited since. "
            f"Move them elsewhere, or choose another `results` folder:{names}"
        )
