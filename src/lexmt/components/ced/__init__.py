"""`ced`: append the entries with the lowest cross-entropy difference (Du et al. 2016)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexmt.component import Component

if TYPE_CHECKING:
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

_JOBS = f"{__name__}.jobs"


class Ced(Component):
    """Appends the lexicon's entries that are most like the corpus, by cross-entropy difference."""

    name = "ced"
    schema = {
        "share": {"type": "number", "minimum": 0, "maximum": 1},
        "count": {"type": "integer", "minimum": 0},
        "threshold": {"type": "number"},
    }
    one_setting_only = needs_lexicon = lexicon_casing = True

    def _scored(self, system: System) -> Stage:
        return system.stage(f"{_JOBS}:score_entries", entries=system.entries, corpus=system.words)

    def training_pairs(self, system: System) -> Stage:
        limit = self.settings or {"share": 0.25}
        return system.stage(f"{_JOBS}:select_lowest", scored=self._scored(system), **limit)

    def analysis(self, system: System, systems: Sequence[System]) -> Stage:
        tables = {"scored": self._scored(system), "selected": self.training_pairs(system)}
        return system.stage(f"{_JOBS}:describe_scores", **tables)
