"""`adapt`: prepare a system for text that is unlike its corpus. It uses no lexicon."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
lazy import polars as pl

from lexmt.arrays.keyed import Keyed
from lexmt.component import CONTEXT, Component, Saved, Settings
from lexmt.components.adapt.domain import Domain
from lexmt.components.adapt.weights import GENERAL_WEIGHTS, relative_size
from lexmt.errors import InputError
from lexmt.io.outputs import load_json
from lexmt.translation.hypothesis import DEFAULT, Weights
lazy from lexmt.components.adapt.frequencies import frequency_features
lazy from lexmt.components.adapt.unknown import UnknownWords
lazy from lexmt.text.tokenise import folded

if TYPE_CHECKING:
    from lexmt.arrays import Array
    from lexmt.arrays.sentences import Sentences
    from lexmt.corpus.read import Parallel
    from lexmt.engines.builtin.batch import Batch
    from lexmt.engines.builtin.model import Model
    from lexmt.engines.builtin.source import SourceText
    from lexmt.engines.builtin.tuning import Tuner
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

OUT_OF_DOMAIN = "out_of_domain"  # the kind of its second weights
FEWEST_LINES = 200  # of dev, from out of the domain, that those are tuned on
# Each part that can be switched off, and what it needs of the engine.
PARTS = {
    "splitting": {"rewrite_unknown"},
    "names": {CONTEXT},
    "novelty": {"more_weights", "choose_weights"},
    "frequencies": {"word_features"},
}


def switches(
    parts: Mapping[str, set[str]], asked: Settings, supported: set[str]
) -> dict[str, bool]:
    """A part is on unless the user switches it off, or the engine cannot express it."""
    for part, needs in parts.items():
        if asked.get(part) and not needs <= supported:
            raise InputError(f"this engine cannot express the part `{part}`.")
    return {part: asked.get(part, needs <= supported) for part, needs in parts.items()}


class Adapt(Component):
    """Prepares the system for text that is unlike its corpus, with no lexicon."""

    name = "adapt"
    schema = dict.fromkeys(PARTS, {"type": "boolean"})
    order = 60
    switched = PARTS
    features = {
        "name_copy": 0.6,  # a copy of what looks like a name; twice that within one script
        # Summed over an option's words, these two rescale the language model towards the language at
        # large (Kneser, Peters and Klakow 1997), which a dev set from the training domain cannot teach.
        "general": 0.0,  # log10 of the word's general frequency, below that of a common word
        "shift": 0.0,  # log10 of that frequency over the language model's
    }

    @classmethod
    def create(cls, name: str, settings: Settings, supported: set[str]) -> Component:
        return cls(name, switches(cls.switched, settings, supported))

    @property
    def hooks(self) -> set[str]:
        off = [needs for part, needs in self.switched.items() if not self.settings[part]]
        return super().hooks.difference(*off) | {"rewrite_unknown"}

    def parts(self, system: System) -> dict[str, Stage | None]:
        language = system.pair.target if self.settings["frequencies"] else ""
        frequencies = system.stage(f"{__name__}.frequencies:general_frequencies", language=language)
        capitalised = system.stage("lexmt.text.case:capitalised_words", text=system.cased["source"])
        learn = f"{__name__}.domain_training:learn_domain"
        domain = system.stage(learn, phrases=system.phrases, language=system.pair.source)
        return {
            "frequencies": frequencies,
            "capitalised": capitalised,
            "domain": domain if self.settings["novelty"] else None,
        }

    def load(
        self, frequencies: Keyed, capitalised: list[str], domain: Domain | None = None
    ) -> None:
        self.frequencies, self._capitalised, self._domain = frequencies, capitalised, domain

    def is_plain(self, source: SourceText) -> bool:
        """Whether it is like the corpus, and so is taken as the baseline takes it."""
        return source.kind == DEFAULT and self._domain is not None and self._domain.plain_inside

    @cached_property
    def unknown_words(self) -> UnknownWords:
        return UnknownWords(self.tokenisers.pair, self._capitalised, self.settings["names"])

    def listed(self, words: list[str]) -> set[str]:
        """Those of the words that can be translated though the corpus lacks them."""
        return set()

    def rewrite_unknown(self, source: SourceText, model: Model) -> SourceText:
        if self.is_plain(source):
            return source
        if self.settings["splitting"]:
            source = self.unknown_words.split(source, model.count, self.listed)
        return self.unknown_words.hide_disguised(source, model.counts(source))

    def add_options(self, batch: Batch, model: Model) -> None:
        if not self.is_plain(batch.source):
            self.unknown_words.add_copies(batch, self.unknown_words.candidates(batch))

    def word_features(self, words: list[str], unigrams: Array) -> Mapping[str, Array]:
        return frequency_features(self.frequencies, words, unigrams)

    def general_weights(self) -> dict[str, float]:
        return {**self.features, **GENERAL_WEIGHTS}

    def more_weights(self, tuner: Tuner, dev: Parallel, tuned: Mapping[str, float]) -> Weights:
        """The general ones, tuned further if the dev set has enough lines from out of the domain."""
        scale, model = relative_size(tuned), tuner.model
        known = {name: weight / scale for name, weight in tuned.items()} | self.general_weights()
        weights = {name: known.get(name, 0.0) for name in model.initial_weights}
        (rows,) = self.choose_weights(model.tokeniser(dev.source), model)[OUT_OF_DOMAIN].nonzero()
        if len(rows) >= FEWEST_LINES:
            weights, _ = tuner.optimum(
                tuner.dev_set(dev.take(rows.tolist()), OUT_OF_DOMAIN), weights
            )
        return {OUT_OF_DOMAIN: weights}

    def choose_weights(self, cased: Sentences, model: Model) -> Mapping[str, Array]:
        return {OUT_OF_DOMAIN: self._domain.lacks(folded(cased), model)} if self._domain else {}

    @classmethod
    def from_format_1(cls, name: str, folder: Path, manifest: Settings) -> Saved:
        weights, saved = manifest["weights"], load_json(folder / "guide/guide.json")
        if "novel" in weights:
            weights[OUT_OF_DOMAIN] = weights.pop("novel")
        table = pl.scan_ipc(folder / "guide/frequencies.arrow", glob=False).collect()
        frequencies = Keyed.of(table["word"], table.select("frequency").to_numpy())
        settings = {part: saved["switches"].get(part, True) for part in cls.switched}
        parts = {"frequencies": frequencies, "capitalised": saved["capitalised"]}
        if settings["novelty"]:
            # Its second weights are for sentences of whose trigrams the corpus has under 30%.
            longest = np.load(folder / "phrases/corpus/target_counts.npy", mmap_mode="r").shape[1]
            parts["domain"] = Domain(
                [0.3] * min(longest, 3) + [-0.7], Keyed.of([]), 1.1 + 1e-9, False
            )
        return Saved(name, settings, parts)
