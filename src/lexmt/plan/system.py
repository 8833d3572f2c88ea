"""One strategy on one pair. Components and engines build their stages from what it offers."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from lexmt.component import Component, having
from lexmt.components import Registry
from lexmt.config.strategies import ENGINES
from lexmt.engines.builtin.engine import Builtin
from lexmt.io.settings import Config
from lexmt.plan.data import Data
from lexmt.stages.code import code_digest, reference_to
from lexmt.stages.stage import Stage, Unkeyed

_BUILT_IN = Registry()


class System(Data):
    def __init__(
        self, name: str, pair: str, settings: Config, components: Sequence[Component]
    ) -> None:
        super().__init__(name, pair, settings)
        self.components, self.engine = components, ENGINES[settings["engine"]](self)
        self.evaluations: dict[str, Stage] = {}  # of each test set, once the experiment is planned
        self._narrower: dict[tuple[Component, ...], System] = {}
        self._saved: dict[Component, Config] = {}

    def with_only(self, *components: Component) -> System:
        """The system with the same settings and just these components. With none, it is its baseline."""
        if list(components) == list(self.components):
            return self
        if components not in self._narrower:
            self._narrower[components] = System(
                self.name, str(self.pair), self.settings, components
            )
        return self._narrower[components]

    @property
    def seeds(self) -> list[int]:
        """Of the tuning runs."""
        return [
            self.settings["seed"] * 1000 + run + 1 for run in range(self.settings["tuning"]["runs"])
        ]

    def given(self, hook: str) -> list[Stage]:
        """The stages that its components give for one of the hooks that training has."""
        stages = (getattr(component, hook)(self) for component in having(self.components, hook))
        return [stage for stage in stages if stage]

    def saved(self, *hooks: str, but: str = "") -> list[Config]:
        """Its components that have any of these hooks, `but` not that one, for a `list[Saved]`."""
        wanted = having(self._with_standing, *hooks)
        return [self._as_saved(one) for one in wanted if but not in one.hooks]

    @cached_property
    def _with_standing(self) -> list[Component]:
        return [
            *_BUILT_IN.standing(self.settings, self.engine.hooks(self.settings)),
            *self.components,
        ]

    def _as_saved(self, component: Component) -> Config:
        if component not in self._saved:
            definition = reference_to(type(component))
            self._saved[component] = {
                "name": component.name,
                "settings": component.settings,
                "parts": {name: part for name, part in component.parts(self).items() if part},
                "definition": Unkeyed(definition),
                "code": code_digest(definition.rpartition(":")[0]),
            }
        return self._saved[component]

    @cached_property
    def phrases(self) -> Stage:
        """The `PhraseIndex` of its aligned corpus, whichever engine it has."""
        return Builtin(self).phrases

    @cached_property
    def lookup_lexicon(self) -> Stage:
        """The `lexicon` and, if BabelNet is asked, its answers for the baseline's unknown words."""
        babelnet = self.settings["babelnet"]
        if not babelnet["online"]:
            return self.lexicon
        return self.run(
            "look_up_online",
            "lexmt.jobs.online:extend",
            lexicon=self.lexicon if self.lexicon_files else None,
            phrases=self.with_only().phrases,
            sets=list(self.sets.values()),
            endpoint=babelnet["endpoint"],
            cache=Unkeyed(babelnet["cache"]),
            **self._denoising,
        )

    @cached_property
    def restoration(self) -> Stage:
        """The `Restoration` of its output's case, spaces and spelling."""
        given: dict[str, Any] = {
            "corpus": self.corpus,
            "cased": self.cased,
            "tokenisers": self.tokenisers,
        }
        learnt = self.run("restoration", "lexmt.jobs.restoration:learn", **given)
        if not self.lexicon_files or not any(one.lexicon_casing for one in self.components):
            return learnt
        given = {"lexicon": self.lexicon, "words": self.words["target"], "restoration": learnt}
        return self.run("case_entries", "lexmt.jobs.lexicon:case_entries", **given)

    @cached_property
    def translations(self) -> dict[str, Stage]:
        """For each test set that it has them for."""
        found = {name: self.engine.translate(name) for name in self.tests}
        return {name: stage for name, stage in found.items() if stage}
