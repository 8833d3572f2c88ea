"""Multiword expressions (Carpuat and Diab 2010): joined into words, or counted in each phrase."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexmt import languages
from lexmt.component import Component, Saved, Settings
from lexmt.errors import InputError
lazy from lexmt.components.mwe.match import open_matcher

if TYPE_CHECKING:
    from lexmt.arrays import Array
    from lexmt.arrays.sentences import Sentences
    from lexmt.engines.builtin.batch import Batch
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

_LEXICONS = {
    "mwe-static": "listed",
    "mwe-dynamic": "listed",
    "mwe-learned": "learned",
    "mwe-ngrams": "ngrams",
}


class Mwe(Component):
    """What both ways of integrating an MWE lexicon share."""

    pair_files = {"wordnet": {"type": "string"}, "expressions": {"$ref": "#/$defs/lexicon"}}

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, settings)
        self.kind = _LEXICONS[name]

    def check(self, pair: languages.Pair, files: Settings) -> None:
        if (
            self.kind == "listed"
            and not files["expressions"]
            and not (files["wordnet"] and _is_english(pair))
        ):
            raise InputError(
                f"the strategy {self.name} needs a list of `expressions` "
                "or, for an English source, `wordnet`."
            )

    def lexicon(self, system: System) -> Stage:
        # One block of settings may serve both directions.
        wordnet = system.files("wordnet") if _is_english(system.pair) else []
        lists, listed, tokenisers = system.files("expressions"), None, system.tokenisers
        if wordnet or lists:
            listed = system.stage(
                f"{__name__}.listed:read_lists", wordnet=wordnet, lists=lists, tokenisers=tokenisers
            )
        if listed and self.kind == "listed":
            return listed
        phrases = system.with_only().phrases
        if self.kind == "learned":
            return system.stage(
                f"{__name__}.learned:learn_from", phrases=phrases, listed=listed, pair=system.pair
            )
        sets = list(system.sets.values())
        return system.stage(
            f"{__name__}.frequent:ngrams_of", phrases=phrases, sets=sets, tokenisers=tokenisers
        )

    def parts(self, system: System) -> dict[str, Stage]:
        return {"lexicon": self.lexicon(system)}

    def load(self, lexicon: Path) -> None:
        self.matcher = open_matcher(lexicon)

    def analysis(self, system: System, systems: Sequence[System]) -> Stage:
        """One for the whole pair, whichever component asks."""
        used = [
            (one, other) for other in systems for one in other.components if isinstance(one, Mwe)
        ]
        lexicons = {one.kind: one.lexicon(other) for one, other in reversed(used)}
        tests = [
            {
                "name": name,
                "test": test,
                "tokens": systems[0].tokens[f"test.{name}"],
                "scores": {
                    one.name: one.evaluations[name]["scores"]
                    for one in systems
                    if name in one.evaluations
                },
            }
            for name, test in system.tests.items()
        ]
        return system.stage(
            f"{__name__}.analysis:analyse", lexicons=dict(sorted(lexicons.items())), tests=tests
        )

    @classmethod
    def from_format_1(cls, name: str, folder: Path, manifest: Settings) -> Saved:
        part = "joined" if name == "mwe-static" else f"mwe_{_LEXICONS[name]}"
        return Saved(name, {}, {"lexicon": folder / part})


class StaticIntegration(Mwe):
    """Joins each listed multiword expression of the source into one word."""

    name = "mwe-static"

    def source_units(self, text: Sentences) -> tuple[Array, Array]:
        matches = self.matcher.find(text)
        return matches.positions, matches.lengths


class DynamicIntegration(Mwe):
    name = "mwe-dynamic"

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, settings)
        self.features = {f"mwe_{self.kind}": 0.0}
        self.order = Component.order + sorted(set(_LEXICONS.values())).index(self.kind)

    @classmethod
    def names(cls) -> list[str]:
        return ["mwe-dynamic", "mwe-learned", "mwe-ngrams"]

    def describe(self) -> str:
        counted = {
            "listed": "listed multiword expressions",
            "learned": "multiword expressions, as learnt from the corpus,",
            "ngrams": "frequent n-grams",
        }
        return f"Counts the {counted[self.kind]} in each source phrase, as a feature."

    def phrase_features(self, batch: Batch) -> None:
        batch.score_sources(f"mwe_{self.kind}", self.matcher.count)


def _is_english(pair: languages.Pair) -> bool:
    return languages.base(pair.source) == "en"
