"""The stages of a phrase-based system."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from lexmt.component import CONTEXT, DECODER_HOOKS, HOOKS, Settings
from lexmt.engines.base import Engine
from lexmt.engines.install import check_giza, giza_files
from lexmt.stages.stage import Stage

_HERE = "lexmt.engines.builtin"


class Builtin(Engine):
    name = "builtin"

    @classmethod
    def hooks(cls, settings: Settings) -> set[str]:
        return {*HOOKS, CONTEXT}

    @classmethod
    def check(cls, settings: Settings, results: Path) -> None:
        if settings["aligner"] == "giza":
            check_giza(settings["moses"], settings["corpus"])

    @cached_property
    def _lm_text(self) -> dict[str, Any]:
        system = self.system
        added = system.given("lm_text")
        if not added and self.settings["lm"]["add_entries"]:
            added = system.given("training_pairs")
        order = self.settings["lm"]["order"]
        return {
            "words": system.target_text,
            "added": added,
            "tokenisers": system.tokenisers,
            "order": order,
        }

    @cached_property
    def lm(self) -> Stage:
        return self.system.run(
            "language_model", f"{_HERE}.training:language_model", **self._lm_text
        )

    @cached_property
    def bitext(self) -> Stage:
        system, corpus = self.system, self.settings["corpus"]
        return system.run(
            "training_pairs",
            f"{_HERE}.training:training_pairs",
            words=system.words,
            added=system.given("training_pairs"),
            components=system.saved("source_units"),
            tokenisers=system.tokenisers,
            max_length=corpus["max_length"],
            max_ratio=corpus["max_ratio"],
        )

    @cached_property
    def links(self) -> Stage:
        run, bitext = self.system.run, self.bitext
        if self.settings["aligner"] == "builtin":
            return run(
                "align", f"{_HERE}.align.aligner:align", bitext=bitext, seed=self.settings["seed"]
            )
        giza, sides = "lexmt.engines.moses.giza", ("source", "target")
        programs = giza_files(self.settings["moses"])
        classes = {
            s: run("mkcls", f"{giza}:word_classes", text=bitext[s], programs=programs)
            for s in sides
        }
        most = self.settings["moses"]["giza_threads"]
        given = {"bitext": bitext, "classes": classes, "most_threads": most, "programs": programs}
        one_way = {s: run("giza", f"{giza}:align_side", side=s, **given) for s in sides}
        return run("symmetrise", f"{giza}:symmetrise_sides", bitext=bitext, one_way=one_way)

    @property
    def alignment(self) -> str:
        return self.links.key

    @cached_property
    def _aligned(self) -> dict[str, Any]:
        return {
            "bitext": self.bitext,
            "links": self.links,
            "max_length": self.settings["phrases"]["max_length"],
        }

    @cached_property
    def phrases(self) -> Stage:
        return self.system.run("extract", f"{_HERE}.phrases.index:build_index", **self._aligned)

    def _model(self, *hooks: str, but: str = "") -> dict[str, Any]:
        """A `Trained`, with the components that have any of these hooks, `but` not that one."""
        components = self.system.saved(*hooks, but=but)
        parts = {"lm": self.lm, "phrases": self.phrases, "components": components}
        return {"tokenisers": self.system.tokenisers, **parts}

    def _tune(self, **arguments: Any) -> Stage:
        return self.system.run("tune", f"{_HERE}.tuning:tune_model", **arguments)

    def _decode(self, **arguments: Any) -> Stage:
        return self.system.run("decode", f"{_HERE}.decoding:decode_shard", **arguments)

    @cached_property
    def _tuning(self) -> dict[str, Any]:
        schedule = {key: self.settings["tuning"][key] for key in ("iterations", "n_best")}
        return {
            "dev": self.system.sets["dev"],
            "schedule": schedule | {"metric": self.settings["metric"]},
            "search": self.settings["decoder"],
        }

    @cached_property
    def _optimised(self) -> list[Stage]:
        model = self._model(*DECODER_HOOKS, but="more_weights")
        return [self._tune(**self._tuning, model=model, seed=seed) for seed in self.system.seeds]

    @property
    def tuning(self) -> list[str]:
        return [stage.key for stage in self._optimised]

    @cached_property
    def tuned(self) -> Sequence[Stage]:
        if not self.system.saved("more_weights"):
            return self._optimised
        given = self._tuning | {"model": self._model(*DECODER_HOOKS)}
        return [
            self.system.run(
                "more_weights", f"{_HERE}.tuning:add_weights", **given, tuned=tuned, seed=seed
            )
            for tuned, seed in zip(self._optimised, self.system.seeds, strict=True)
        ]

    def translate(self, testset: str) -> Stage:
        system, shards = self.system, self.system.shards(testset)
        given = {
            "model": self._model(*DECODER_HOOKS, "binding_terms"),
            "test": system.tests[testset],
        }
        given |= {"tuned": self.tuned, "search": self.settings["decoder"]}
        return system.run(
            "postprocess",
            "lexmt.translation.postprocessor:postprocess_runs",
            shards=[self._decode(**given, shard=[number, shards]) for number in range(shards)],
            tuned=self.tuned,
            tokenisers=system.tokenisers,
            restoration=system.restoration,
            components=system.saved("rewrite_output"),
        )

    @property
    def package(self) -> dict[str, Any]:
        """Whichever engine tuned it, a system is decoded by the built-in one."""
        return {
            "manifest": {"engine": Builtin.name, "decoder": self.settings["decoder"]},
            "parts": {
                "lm": self.lm,
                "phrases": self.phrases,
                "restoration": self.system.restoration,
            },
            "components": self.system.saved(*DECODER_HOOKS, "binding_terms", "rewrite_output"),
            "tuned": self.tuned,
        }
