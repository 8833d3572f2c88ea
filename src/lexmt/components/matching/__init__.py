"""`cem` and `uem`: append the entries whose sides occur in the corpus (Du et al. 2016)."""

from typing import TYPE_CHECKING

from lexmt.component import Component

if TYPE_CHECKING:
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

_SIDES_NEEDED = {"cem": 2, "uem": 1}


class Matching(Component):
    name = "cem"
    needs_lexicon = lexicon_casing = True

    @classmethod
    def names(cls) -> list[str]:
        return list(_SIDES_NEEDED)

    def describe(self) -> str:
        sides = "and target both occur" if _SIDES_NEEDED[self.name] == 2 else "or target occurs"
        return f"Appends the lexicon's entries whose source {sides} in the corpus."

    def training_pairs(self, system: System) -> Stage:
        jobs = f"{__name__}.jobs"
        matches = system.stage(f"{jobs}:match_corpus", entries=system.entries, corpus=system.words)
        return system.stage(
            f"{jobs}:select_matching", matches=matches, sides=_SIDES_NEEDED[self.name]
        )
