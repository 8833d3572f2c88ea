"""The features that every system of the built-in engine has, beyond Moses' standard ones."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexmt.arrays.keyed import Keyed
from lexmt.component import Component, Saved, Settings
lazy from lexmt.components.extended.classes import ClassModel
lazy from lexmt.components.extended.spelling import likeness

if TYPE_CHECKING:
    from lexmt.arrays import Array
    from lexmt.engines.builtin.batch import Batch
    from lexmt.engines.builtin.lm.model import WordModel
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage


class Part(NamedTuple):
    hook: str
    features: dict[str, float]


_PARTS = {
    # 1 / count of a pair's source phrase, and of the pair: relative frequencies overrate rare pairs.
    "counts": Part("phrase_features", {"rare_source": 0.0, "rare_pair": -0.3}),
    "classes": Part("language_models", {"class_lm": 0.2}),
    "spelling": Part("word_features", {"like_dev": 0.1}),
}


class Extended(Component):
    name = "extended"
    schema = dict.fromkeys(_PARTS, {"type": "boolean", "default": True})
    standing = True

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, settings)
        self._on = [part for key, part in _PARTS.items() if settings[key]]
        self.features = {key: value for part in self._on for key, value in part.features.items()}

    @classmethod
    def names(cls) -> list[str]:
        return []

    @classmethod
    def recognises(cls, name: str) -> bool:
        return name == cls.name

    @property
    def hooks(self) -> set[str]:
        return {part.hook for part in self._on}

    def parts(self, system: System) -> dict[str, Stage | None]:
        parts: dict[str, Stage | None] = {}
        if self.settings["classes"]:
            function = f"{__name__}.classes:learn_classes"
            parts["classes"] = system.stage(function, texts=system.target_text)
        if self.settings["spelling"]:
            parts["spelling"] = system.stage(
                f"{__name__}.spelling:compare_spelling",
                corpus=system.words["target"],
                dev=system.sets["dev"],
                tokenisers=system.tokenisers,
            )
        return parts

    def load(self, classes: Path | None = None, spelling: Keyed | None = None) -> None:
        self._classes, self._spelling = classes, spelling

    def phrase_features(self, batch: Batch) -> None:
        batch.score_pairs("rare_source", batch.inverse_counts[:, 0])
        batch.score_pairs("rare_pair", batch.inverse_counts[:, 1])

    def language_models(self) -> Mapping[str, WordModel]:
        return {"class_lm": ClassModel(self._classes)} if self._classes else {}

    def word_features(self, words: list[str], unigrams: Array) -> Mapping[str, Array]:
        return {"like_dev": likeness(self._spelling, words)} if self._spelling else {}

    @classmethod
    def from_format_1(cls, name: str, folder: Path, manifest: Settings) -> Saved | None:
        counted = any("rare_pair" in weights for weights in manifest["weights"].values())
        return Saved(name, dict.fromkeys(_PARTS, False) | {"counts": True}, {}) if counted else None
