"""`dtd-N`: append the whole cleaned dictionary to the training data, N times (Du et al. 2016)."""

import re
from typing import TYPE_CHECKING

from lexmt.component import Component
from lexmt.errors import InputError

if TYPE_CHECKING:
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

MAX_COPIES = 1000


class Dtd(Component):
    name = "dtd"
    needs_lexicon = lexicon_casing = True
    order = 10

    @classmethod
    def names(cls) -> list[str]:
        return ["dtd-1", "dtd-10"]

    @classmethod
    def recognises(cls, name: str) -> bool:
        match = re.fullmatch(r"dtd-([1-9][0-9]*)", name)
        if match and int(match[1]) > MAX_COPIES:
            raise InputError(f"'{name}' is past the limit of {MAX_COPIES} copies.")
        return bool(match)

    @property
    def copies(self) -> int:
        return int(self.name.removeprefix("dtd-"))

    def describe(self) -> str:
        times = "once" if self.copies == 1 else f"{self.copies} times"
        return f"Appends the whole lexicon to the corpus, {times}."

    def entries(self, system: System) -> Stage:
        return system.entries

    def training_pairs(self, system: System) -> Stage:
        if self.copies == 1:
            return system.entries
        return system.stage("lexmt.jobs.lexicon:repeat", entries=system.entries, copies=self.copies)
