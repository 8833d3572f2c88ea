"""All the stages of an experiment, up to the files that users open."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib import metadata
from typing import Any

import lexmt
from lexmt.config.check import check_files
from lexmt.io.settings import Config
from lexmt.plan.data import ALL_DATA
from lexmt.plan.results import PairResults
from lexmt.plan.strategies import plan_strategies
from lexmt.plan.system import System
from lexmt.process import PACKAGE
from lexmt.report.provenance import provenance
from lexmt.stages.files import UserFile, user_files
from lexmt.stages.stage import ANY_PAIR, Stage, Unkeyed, in_order

_PUBLISH, _REPORT = "lexmt.jobs.publish", "lexmt.jobs.report"


class Plan:
    def __init__(self, config: Config) -> None:
        self.config, self.strategies = config, plan_strategies(config)
        self.systems = {
            pair: [one.systems[pair] for one in self.strategies] for pair in config["pairs"]
        }
        self.descriptions = {one.name: one.description for one in self.strategies}
        pairs = {pair: PairResults(systems) for pair, systems in self.systems.items()}
        self.summaries = self._summaries(pairs)
        facts = {pair: results.facts for pair, results in pairs.items()}
        lexicons = {
            pair: {one["title"]: one["table"] for one in results.lexicons}
            for pair, results in pairs.items()
            if results.lexicons
        }
        wanted = [stage for systems in self.systems.values() for stage in _public_files(systems)]
        given = {"summaries": self.summaries}
        wanted.append(_whole("tabulate", f"{_REPORT}:write_scores", "scores.tsv", **given))
        wanted.append(
            _whole(
                "write_tables",
                f"{_REPORT}:write_tables",
                "tables",
                **given,
                pairs=facts,
                lexicons=lexicons,
            )
        )
        stages = in_order(wanted).values()
        self.benchmarks: dict[str, list[str]] = defaultdict(list)  # Snakemake's files, by step
        for stage in (stage for stage in stages if not stage.public):
            self.benchmarks[stage.step].append(f"{stage.log}.tsv")
        wanted.append(self._report(pairs, stages))
        for strategy in (one for one in self.strategies if one.name == config.get("ship")):
            wanted += map(_shipped, strategy.systems.values())
        self.public = {stage.path: stage for stage in wanted}
        self.stages = in_order(wanted)

    @cached_property
    def models(self) -> list[str]:
        """A path for each distinct model, which exists once that is tuned."""
        tuned = (system.engine.tuned for systems in self.systems.values() for system in systems)
        return list({runs[-1].path for runs in tuned if runs})

    def check_files(self) -> None:
        """Raise an `InputError` that names every bad file among those that the stages read."""
        used = {file.value for stage in self.stages.values() for file in user_files(stage)}
        check_files(self.config["pairs"], used)

    def _summaries(self, pairs: dict[str, PairResults]) -> Stage:
        sets = []
        for pair, results in pairs.items():
            for testset, terms in results.terms.items():
                systems = [
                    {
                        "name": strategy.name,
                        "against": strategy.against,
                        "control": strategy.control
                        if strategy.control_use or not system.components
                        else strategy.name,
                        "control_use": strategy.control_use,
                        "tuning": system.engine.tuning,
                        "alignment": system.engine.alignment,
                        "scores": system.evaluations[testset]["scores"],
                    }
                    for strategy, system in zip(self.strategies, self.systems[pair], strict=True)
                    if testset in system.evaluations
                ]
                sets.append({"pair": pair, "testset": testset, "systems": systems, "terms": terms})
        return _whole(
            "compare",
            "lexmt.jobs.summary:summarise_sets",
            None,
            sets=sets,
            seed=self.config["seed"],
            metric=self.config["metric"],
        )

    def _report(self, pairs: dict[str, PairResults], stages: Iterable[Stage]) -> Stage:
        files = {
            k: v
            for stage in stages
            for file in user_files(stage)
            for k, v in file.checksums.items()
        }
        versions = {"lexmt": lexmt.__version__, "Snakemake": metadata.version("snakemake")}
        seeds = next(iter(self.systems.values()))[0].seeds
        return _whole(
            "write_report",
            f"{_REPORT}:write_report",
            "report.html",
            summaries=self.summaries,
            pairs={pair: results.facts for pair, results in pairs.items()},
            tests=[test for results in pairs.values() for test in results.tests],
            sweeps=[{"strategy": one.name, **one.sweep} for one in self.strategies if one.sweep],
            strategies=self.descriptions,
            origin=provenance(self.config, versions, seeds, files),
            benchmarks=Unkeyed(self.benchmarks),
            templates=UserFile(PACKAGE / "report/templates"),
        )


def _whole(rule: str, function: str, public: str | None, **arguments: Any) -> Stage:
    return Stage(rule, ANY_PAIR, "", function, arguments, public)


def _public_files(systems: list[System]) -> Iterator[Stage]:
    plain = systems[0]
    pair = str(plain.pair)
    for name, lines in plain.sets.items():
        yield Stage(
            "publish_set", pair, "", f"{_PUBLISH}:copy_set", {"lines": lines}, f"sets/{pair}/{name}"
        )
    for system in systems:
        folder, function = f"{pair}/{system.name}", f"{_PUBLISH}:write_translation"
        for testset, translations in system.translations.items():
            path = f"{folder}/{testset}.txt"
            yield Stage(
                "publish_translation",
                pair,
                system.name,
                function,
                {"translations": translations},
                path,
            )
        if package := system.engine.package:
            yield _packaged("package", system, package, f"{folder}/system")


def _shipped(scored: System) -> Stage:
    """The same system, trained on all the data. It keeps its weights, since no dev set is left to tune on."""
    system = System(
        scored.name, str(scored.pair), scored.settings | {ALL_DATA: True}, scored.components
    )
    package = system.engine.package
    assert package, "the config ships only a strategy that leaves a system"
    package |= {"tuned": scored.engine.tuned}
    if models := package.get("parts_by_run"):  # which of them is best could not be told
        package["parts_by_run"] = models[:1] * len(models)
    return _packaged("ship", system, package, f"ship/{system.pair}")


def _packaged(rule: str, system: System, package: dict[str, Any], path: str) -> Stage:
    pair = str(system.pair)
    named = {"pair": pair, "strategy": system.name, "text": system.settings["text"]}
    parts = {"orthography": system.orthography, "memory": system.memory, **package["parts"]}
    given = package | {"manifest": named | package["manifest"], "parts": parts}
    return Stage(rule, pair, system.name, "lexmt.system.folder:write_system", given, path)
