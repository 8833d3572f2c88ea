"""`binding`: wherever a source term of the lexicon occurs, put out its translation as it is written."""

from typing import TYPE_CHECKING

from lexmt.component import Component

if TYPE_CHECKING:
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage


class Binding(Component):
    """Always puts out the lexicon's translation of a term, as it is written.

    It is what `lexmt translate --terms` does, so it keeps the weights that were tuned without it.
    """

    name = "binding"
    needs_lexicon = True

    def parts(self, system: System) -> dict[str, Stage]:
        function = "lexmt.lexicon.read:read_terms"
        return {"terms": system.stage(function, sources=system.lexicon_files, pair=system.pair)}

    def load(self, terms: list[tuple[str, str]]) -> None:
        self._terms = terms

    def binding_terms(self) -> list[tuple[str, str]]:
        return self._terms
