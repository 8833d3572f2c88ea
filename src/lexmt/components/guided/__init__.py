"""`guided`: all that `adapt` does, and the lexicon's entries as options for the decoder.

`control` is the same without the entries.
"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lexmt import languages
from lexmt.arrays.keyed import Keyed
from lexmt.component import CONTEXT, Component, Saved, Settings
from lexmt.components import adapt
from lexmt.components.guided.features import WEIGHTS, Tables

if TYPE_CHECKING:
    from lexmt.components.guided.matching import Matcher
    from lexmt.engines.builtin.batch import Batch
    from lexmt.engines.builtin.model import Model
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

_BUILD = f"{__name__}.build"
_IN_TABLES = ("source_forms", "target_forms", "endings", "parts")
PARTS = {
    **adapt.PARTS,
    **dict.fromkeys([*_IN_TABLES, "transliteration"], set[str]()),
    "endings": {CONTEXT},
    "alignment": {"alignment_priors"},
    "language_model": {"lm_text"},
}


class Guided(adapt.Adapt):
    """Prepares the system for unfamiliar text, and offers the lexicon's entries to the decoder."""

    name = "guided"
    schema = dict.fromkeys(PARTS, {"type": "boolean"})
    needs_lexicon = takes_online = lexicon_casing = True
    without_lexicon = "control"
    switched = PARTS
    features = {**adapt.Adapt.features, **WEIGHTS}

    @classmethod
    def names(cls) -> list[str]:
        return ["guided", "control"]

    @classmethod
    def create(cls, name: str, settings: Settings, supported: set[str]) -> Component:
        if name == "control":
            return adapt.Adapt.create(adapt.Adapt.name, settings, supported)
        return super().create(name, settings, supported)

    def entries(self, system: "System") -> "Stage":
        return system.entries

    def lm_text(self, system: "System") -> "Stage | None":
        return system.entries if system.lexicon_files else None

    def alignment_priors(self, system: "System") -> "Stage | None":
        return (
            system.stage(f"{_BUILD}:known_pairs", entries=system.entries)
            if system.lexicon_files
            else None
        )

    def parts(self, system: "System") -> dict[str, "Stage | None"]:
        given = {
            "lexicon": system.lookup_lexicon,
            "pair": system.pair,
            "seed": system.settings["seed"],
        }
        tables = system.stage(
            f"{_BUILD}:build_tables",
            **given,
            target_text=system.target_text,
            phrases=system.with_only(self).phrases,
            switches={part: self.settings[part] for part in _IN_TABLES},
        )
        spelt = self.settings["transliteration"] and languages.differ_in_script(system.pair)
        names = system.stage(f"{__name__}.name_training:learn_names", **given) if spelt else None
        return {**super().parts(system), "tables": tables, "names": names}

    def load(  # type: ignore[override]
        self, frequencies: Keyed, capitalised: list[str], tables: Tables, names: Path | None = None
    ) -> None:
        from lexmt.components.guided.names import open_model

        super().load(frequencies, capitalised)
        self._tables, self._names = tables, open_model(names)

    @cached_property
    def _matcher(self) -> "Matcher":
        from lexmt.components.guided.matching import Matcher

        return Matcher(self._tables, self.unknown_words)

    def listed(self, words: list[str]) -> set[str]:
        return self._matcher.listed(words)

    def add_options(self, batch: "Batch", model: "Model") -> None:
        """The terms that it finds also confirm the corpus's own pairs."""
        from lexmt.components.guided.names import add_spellings

        self._matcher.add_entries(batch)
        candidates = self.unknown_words.candidates(batch)
        self.unknown_words.add_copies(batch, candidates)
        if self._names:
            spaced = self.unknown_words.spaced
            add_spellings(batch, self._names, candidates, spaced, self.frequencies, self.threads)

    @classmethod
    def from_format_1(cls, name: str, folder: Path, manifest: Settings) -> Saved:
        import polars as pl

        from lexmt.components.guided.build import as_tables

        saved = super().from_format_1(name, folder, manifest)
        if "guided" not in manifest["strategy"].split("+"):
            return saved._replace(name=adapt.Adapt.name)
        files = (folder / f"guide/{name}.arrow" for name in ("options", "lemmas", "endings"))
        tables = as_tables(*(pl.scan_ipc(path, glob=False).collect() for path in files))
        parts = {**saved.parts, "tables": tables, "names": folder / "guide/names"}
        return saved._replace(name="guided", parts=parts)
