"""`guided`: all that `adapt` does, and the lexicon's entries as options for the decoder.

`control` is the same without the entries.
"""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

lazy import polars as pl

from lexmt import languages
from lexmt.arrays import store
from lexmt.arrays.keyed import Keyed
from lexmt.component import CONTEXT, Component, Saved, Settings
from lexmt.components import adapt
from lexmt.components.adapt.domain import Domain
from lexmt.components.guided.features import WEIGHTS, Tables, familiar_weights
from lexmt.translation.hypothesis import DEFAULT, Weights
lazy from lexmt.components.guided.build import as_tables
lazy from lexmt.components.guided.matching import Matcher
lazy from lexmt.components.guided.names import add_spellings, model_of_format_1, open_model
lazy from lexmt.engines.builtin.lm.model import LanguageModel, WordModel

if TYPE_CHECKING:
    from lexmt.corpus.read import Parallel
    from lexmt.engines.builtin.batch import Batch
    from lexmt.engines.builtin.model import Model
    from lexmt.engines.builtin.tuning import Tuner
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

_BUILD = f"{__name__}.build"
_IN_TABLES = ("source_forms", "target_forms", "endings", "parts")
PARTS = {
    **adapt.PARTS,
    **dict.fromkeys([*_IN_TABLES, "transliteration"], set[str]()),
    "endings": {CONTEXT},
    "language_model": {"language_models"},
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

    def entries(self, system: System) -> Stage:
        return system.entries

    def parts(self, system: System) -> dict[str, Stage | None]:
        given = {
            "lexicon": system.lookup_lexicon,
            "pair": system.pair,
            "seed": system.settings["seed"],
        }
        tables = system.stage(
            f"{_BUILD}:build_tables",
            **given,
            target_text=system.target_text,
            phrases=system.with_only().phrases,
            switches={part: self.settings[part] for part in (*_IN_TABLES, "frequencies")},
        )
        spelt = self.settings["transliteration"] and languages.differ_in_script(system.pair)
        names = system.stage(f"{__name__}.name_training:learn_names", **given) if spelt else None
        modelled = self.settings["language_model"] and system.lexicon_files
        texts = {"lexicon": system.lexicon, "texts": system.target_text}
        lm = system.stage(f"{_BUILD}:lexicon_model", **texts) if modelled else None
        return {**super().parts(system), "tables": tables, "names": names, "lm": lm}

    def load(  # type: ignore[override]
        self,
        frequencies: Keyed,
        capitalised: list[str],
        tables: Tables,
        domain: Domain | None = None,
        names: Path | None = None,
        lm: Path | None = None,
    ) -> None:
        super().load(frequencies, capitalised, domain)
        self._tables, self._lm = tables, lm
        self._names = open_model(names) if isinstance(names, Path) else names  # or it is migrated

    def language_models(self) -> Mapping[str, WordModel]:
        return {"lexicon_lm": WordModel(store.load(LanguageModel, self._lm))} if self._lm else {}

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._tables, self.unknown_words)

    def listed(self, words: list[str]) -> set[str]:
        return self._matcher.listed(words)

    def add_options(self, batch: Batch, model: Model) -> None:
        """The terms that it finds also confirm the corpus's own pairs."""
        if self.is_plain(batch.source):
            batch.copy_uncovered()
            self._matcher.add_entries(batch)
            return
        self._matcher.add_entries(batch)
        candidates = self.unknown_words.candidates(batch)
        self.unknown_words.add_copies(batch, candidates)
        if self._names:
            spaced = self.unknown_words.spaced
            add_spellings(batch, self._names, candidates, spaced, self.frequencies, self.threads)

    def more_weights(self, tuner: Tuner, dev: Parallel, tuned: Mapping[str, float]) -> Weights:
        return super().more_weights(tuner, dev, tuned) | {DEFAULT: familiar_weights(tuned)}

    def general_weights(self) -> dict[str, float]:
        """The lexicon's language model has the corpus in it, and takes the place of the corpus's."""
        weights = super().general_weights()
        return weights | {"lm": 0.0, "lexicon_lm": weights["lm"]} if self._lm else weights

    @classmethod
    def from_format_1(cls, name: str, folder: Path, manifest: Settings) -> Saved:
        saved = super().from_format_1(name, folder, manifest)
        if "guided" not in manifest["strategy"].split("+"):
            return saved._replace(name=adapt.Adapt.name)
        for weights in manifest["weights"].values():
            weights |= {"lexicon_lm": 0.0, "listed_too": 0.0}
        files = (folder / f"guide/{name}.arrow" for name in ("options", "lemmas", "endings"))
        tables = as_tables(*(pl.scan_ipc(path, glob=False).collect() for path in files))
        parts = {
            **saved.parts,
            "tables": tables,
            "names": model_of_format_1(folder / "guide/names"),
        }
        return saved._replace(name="guided", parts=parts)
