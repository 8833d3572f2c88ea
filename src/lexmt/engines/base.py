"""What an engine is. Its methods make the stages of one system; they do none of the work."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexmt.component import Settings
from lexmt.stages.stage import Stage

if TYPE_CHECKING:
    from lexmt.plan.system import System


class Engine:
    name: str

    def __init__(self, system: System) -> None:
        self.system, self.settings = system, system.settings

    @classmethod
    def hooks(cls, settings: Settings) -> set[str]:
        """Those of components that it can follow."""
        raise NotImplementedError

    @classmethod
    def check(cls, settings: Settings, results: Path) -> None:
        """Raise an `InputError` if it cannot run with these settings."""

    @property
    def tuned(self) -> Sequence[Stage]:
        """A trained and tuned model for each run. Each has the `curve` of its score on dev."""
        raise NotImplementedError

    @property
    def tuning(self) -> list[str]:
        """A key for the chance in each run. Systems that have the same keys are paired, run for run."""
        return [stage.key for stage in self.tuned]

    @property
    def alignment(self) -> str:
        """The key of the word alignment that all its runs share, if there is one."""
        return ""

    def translate(self, testset: str) -> Stage | None:
        """The `Translations` of a test set, if it has them."""
        raise NotImplementedError

    @property
    def package(self) -> dict[str, Any] | None:
        """The arguments of `lexmt.system.folder.write_system`, if it leaves a system."""
        raise NotImplementedError
