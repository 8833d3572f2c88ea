"""`adapt`: prepare a system for text that is unlike its corpus. It uses no lexicon."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lexmt.arrays.keyed import Keyed
from lexmt.component import CONTEXT, Component, Saved, Settings
from lexmt.errors import InputError
from lexmt.io.outputs import load_json

if TYPE_CHECKING:
    from lexmt.arrays import Array
    from lexmt.arrays.sentences import Sentences
    from lexmt.components.adapt.unknown import UnknownWords
    from lexmt.corpus.read import Parallel
    from lexmt.engines.builtin.batch import Batch
    from lexmt.engines.builtin.model import Model
    from lexmt.engines.builtin.source import SourceText
    from lexmt.engines.builtin.tuning import Tuner
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

OUT_OF_DOMAIN = "out_of_domain"  # the kind of its second weights
COVERAGE_BELOW = (
    0.3  # a sentence takes those if the corpus has less than this share of its trigrams
)
# Each part that can be switched off, and what it needs of the engine.
PARTS = {
    "hiding": {"rewrite_source"},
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
            raise InputError(f"this engine or aligner cannot express the part `{part}`.")
    return {part: asked.get(part, needs <= supported) for part, needs in parts.items()}


class Adapt(Component):
    """Prepares the system for text that is unlike its corpus, with no lexicon."""

    name = "adapt"
    schema = dict.fromkeys(PARTS, {"type": "boolean"})
    order = 60
    switched = PARTS
    features = {
        "rare_source": -0.3,  # of a pair from the corpus: 1 / count of its source phrase
        "rare_pair": -0.8,  # 1 / count of the pair
        "name_copy": 1.4,  # a copy of what looks like a name; twice that within one script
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

    def parts(self, system: "System") -> dict[str, "Stage | None"]:
        language = system.pair.target if self.settings["frequencies"] else ""
        frequencies = system.stage(f"{__name__}.frequencies:general_frequencies", language=language)
        capitalised = system.stage("lexmt.text.case:capitalised_words", text=system.cased["source"])
        return {"frequencies": frequencies, "capitalised": capitalised}

    def load(self, frequencies: Keyed, capitalised: list[str]) -> None:
        self.frequencies, self._capitalised = frequencies, capitalised

    @cached_property
    def unknown_words(self) -> "UnknownWords":
        from lexmt.components.adapt.unknown import UnknownWords

        return UnknownWords(self.tokenisers.pair, self._capitalised, self.settings["names"])

    def listed(self, words: list[str]) -> set[str]:
        """Those of the words that can be translated though the corpus lacks them."""
        return set()

    def rewrite_source(self, source: "SourceText", model: "Model") -> "SourceText":
        from lexmt.components.adapt.unknown import hide_rare_words

        # With two sets of weights, those for familiar text are tuned on the text as it is.
        wanted = source.tuning == OUT_OF_DOMAIN or (source.tuning and not self.settings["novelty"])
        return (
            hide_rare_words(source, model.counts(source))
            if wanted and self.settings["hiding"]
            else source
        )

    def rewrite_unknown(self, source: "SourceText", model: "Model") -> "SourceText":
        if self.settings["splitting"]:
            source = self.unknown_words.split(source, model.count, self.listed)
        return self.unknown_words.hide_disguised(source, model.counts(source))

    def phrase_features(self, batch: "Batch") -> None:
        batch.score_pairs("rare_source", batch.inverse_counts[:, 0])
        batch.score_pairs("rare_pair", batch.inverse_counts[:, 1])

    def add_options(self, batch: "Batch", model: "Model") -> None:
        self.unknown_words.add_copies(batch, self.unknown_words.candidates(batch))

    def word_features(self, words: list[str], unigrams: "Array") -> Mapping[str, "Array"]:
        from lexmt.components.adapt.frequencies import frequency_features

        return frequency_features(self.frequencies, words, unigrams)

    def more_weights(self, tuner: "Tuner", dev: "Parallel") -> Mapping[str, "Array"]:
        from lexmt.components.adapt.weights import out_of_domain_weights

        return (
            {OUT_OF_DOMAIN: out_of_domain_weights(tuner, dev)} if self.settings["novelty"] else {}
        )

    def choose_weights(self, cased: "Sentences", model: "Model") -> Mapping[str, "Array"]:
        return {OUT_OF_DOMAIN: model.ngram_coverage(cased) < COVERAGE_BELOW}

    @classmethod
    def from_format_1(cls, name: str, folder: Path, manifest: Settings) -> Saved:
        import polars as pl

        weights, saved = manifest["weights"], load_json(folder / "guide/guide.json")
        if "novel" in weights:
            weights[OUT_OF_DOMAIN] = weights.pop("novel")
        table = pl.scan_ipc(folder / "guide/frequencies.arrow", glob=False).collect()
        frequencies = Keyed.of(table["word"], table.select("frequency").to_numpy())
        settings = dict.fromkeys(cls.switched, True) | saved["switches"]
        return Saved(
            name, settings, {"frequencies": frequencies, "capitalised": saved["capitalised"]}
        )
