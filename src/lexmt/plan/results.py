"""The stages that evaluate and describe the systems of one pair."""

from lexmt.component import having
from lexmt.io.settings import Config
from lexmt.plan.system import System
from lexmt.stages.stage import Stage


class PairResults:
    def __init__(self, systems: list[System]) -> None:
        _evaluate(systems)
        self._systems, self._plain = systems, systems[0]
        self._users = [one for one in systems if any(c.needs_lexicon for c in one.components)]
        self.terms = {name: self._find_terms(name) for name in self._plain.tests}
        self.tests = [
            {
                "test": test,
                "terms": self.terms[name],
                "details": {
                    one.name: one.evaluations[name]["details"]
                    for one in systems
                    if name in one.evaluations
                },
            }
            for name, test in self._plain.tests.items()
        ]
        self.lexicons = self._lexicons()
        self.facts = self._facts()

    def _find_terms(self, testset: str) -> Stage | None:
        """Every system is measured on the terms of all the lexicons that any of them uses."""
        lexicons: dict[str | None, Stage] = {}
        for system in self._users:
            lexicon = system.lexicon if system.lexicon_files else system.lookup_lexicon
            lexicons.setdefault(system.settings.get("lexicon"), lexicon)
        if not lexicons:
            return None
        plain = self._plain
        given = {
            "test": plain.tests[testset],
            "tokens": plain.tokens[f"test.{testset}"],
            "pair": plain.pair,
        }
        return plain.run(
            "find_terms", "lexmt.jobs.terms:find_terms", lexicons=list(lexicons.values()), **given
        )

    def _lexicons(self) -> list[Config]:
        """Each distinct one, with what the components select from it."""
        found: dict[str, Config] = {}
        for system in (one for one in self._users if one.lexicon_files):
            if (key := system.lexicon.key) not in found:
                title = system.settings.get("lexicon", "lexicon")
                if title in [one["title"] for one in found.values()]:
                    title = f"{title}, for {system.name}"
                found[key] = {"title": title, "table": system.lexicon, "selected": {}}
            selected = found[key]["selected"]
            known = {stage.key for stage in selected.values()}
            selected |= {
                name: one for name, one in _selections(system).items() if one.key not in known
            }
        return list(found.values())

    def _facts(self) -> Stage:
        analyses: dict[str, Config] = {}
        curves: dict[tuple[str, ...], Config] = {}
        for system in self._systems:
            for stage in filter(
                None, (one.analysis(system, self._systems) for one in system.components)
            ):
                analyses.setdefault(stage.key, {"strategy": system.name, "facts": stage})
            if tuned := system.engine.tuned:
                curves.setdefault(
                    tuple(stage.key for stage in tuned), {"strategy": system.name, "runs": tuned}
                )
        plain = self._plain
        return plain.run(
            "describe_pair",
            "lexmt.jobs.describe:describe_pair",
            pair=plain.pair,
            words=plain.words,
            sets={name: stage["sizes"] for name, stage in plain.tokens.items()},
            lexicons=self.lexicons,
            analyses=list(analyses.values()),
            tuning=list(curves.values()),
            unknown=[stage["details"] for stage in plain.evaluations.values()],
            terms=[stage for stage in self.terms.values() if stage],
        )


def _evaluate(systems: list[System]) -> None:
    """All are judged on the plain baseline's tokens, and each on the OOVs of its own baseline."""
    plain = systems[0]
    for system in systems:
        for testset, translations in system.translations.items():
            system.evaluations[testset] = system.run(
                "evaluate",
                "lexmt.jobs.evaluation:evaluate",
                translations=translations,
                baseline=system.with_only().translations[testset],
                test=plain.tests[testset],
                tokens=plain.tokens[f"test.{testset}"],
                words=plain.words["target"],
                tokenisers=plain.tokenisers,
                metric=plain.settings["metric"],
            )


def _selections(system: System) -> dict[str, Stage]:
    """The entries that its components append, by the method's name or, in a variant, by its own."""
    found = {}
    for component in having(system.components, "training_pairs"):
        if not component.needs_lexicon or not (stage := component.entries(system)):
            continue
        if stage.key == system.entries.key:
            found["all"] = stage
        else:
            found[component.name if component.name in system.name.split("+") else system.name] = (
                stage
            )
    return found
