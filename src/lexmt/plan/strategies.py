"""The systems of an experiment, and which one each is compared with."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lexmt.components import BASELINE, Registry, parts_of
from lexmt.config.strategies import components_of, named_after, nested, settings_with
from lexmt.io.settings import Config, with_overrides
from lexmt.plan.system import System


class Strategy(NamedTuple):
    name: str
    systems: dict[str, System]  # for each pair
    against: str | None = None
    sweep: Config | None = None
    description: str = ""
    control_use: str | None = None  # if it uses a lexicon: the components that do all the rest
    control: str | None = None  # the experiment's strategy that has just those, if there is one


def plan_strategies(config: Config) -> list[Strategy]:
    """Those of the config, each after any baseline that has to be added for it."""
    planner = _Planner(config)
    given = [
        (entry, planner.systems(entry["name"], entry["use"], entry["overrides"]))
        for entry in config["strategies"]
    ]
    baselines: dict[tuple[str, ...], str] = {}  # by their translations' keys
    for entry, systems in given:
        if _is_baseline(entry):
            baselines.setdefault(_keys(systems), entry["name"])
    strategies, taken = [], {entry["name"].lower() for entry, _ in given}
    for entry, systems in given:
        against = entry["against"] or (None if entry["name"] == BASELINE else BASELINE)
        if parts_of(entry["use"]) and not entry["against"]:
            keys = _keys({pair: system.with_only() for pair, system in systems.items()})
            if keys not in baselines:
                baselines[keys] = name = planner.baseline_name(entry["overrides"], keys, taken)
                taken.add(name.lower())
                added = planner.systems(name, BASELINE, entry["overrides"])
                said = f"The baseline under the settings of {entry['name']}."
                strategies.append(Strategy(name, added, BASELINE, description=said))
            against = baselines[keys]
        said = _description(entry, next(iter(systems.values())))
        strategies.append(
            Strategy(
                entry["name"], systems, against, entry["sweep"], said, planner.control_use(entry)
            )
        )
    names = {_keys(one.systems): one.name for one in reversed(strategies)}
    overrides = {entry["name"]: entry["overrides"] for entry, _ in given}

    def control_of(one: Strategy) -> str | None:
        if one.control_use == BASELINE:
            return names.get(_keys({k: system.with_only() for k, system in one.systems.items()}))
        return one.control_use and names.get(
            _keys(planner.systems(one.name, one.control_use, overrides[one.name]))
        )

    return [one._replace(control=control_of(one)) for one in strategies]


def _description(entry: Config, system: System) -> str:
    if "translations" in entry["overrides"]:
        return "Translations that were made elsewhere."
    sentences = [one.describe() or f"Uses the component {one.name}." for one in system.components]
    sentences = sentences or ["Learns from the corpus alone, with no lexicon."]
    if own := _plain(entry["overrides"]):
        values = (json.dumps(v) if isinstance(v, bool) else v for v in own.values())
        sentences.append(f"It has {', '.join(map('{}: {}'.format, own, values, strict=True))}.")
    return " ".join(sentences)


def _is_baseline(entry: Config) -> bool:
    return not parts_of(entry["use"]) and "translations" not in entry["overrides"]


def _keys(systems: Mapping[str, System]) -> tuple[str, ...]:
    return tuple(stage.key for system in systems.values() for stage in system.translations.values())


def _dotted(settings: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}.{rest}", inner) for rest, inner in _dotted(value))
        else:
            yield key, value


def _plain(settings: Config) -> Config:
    """By their dotted names, those that are fit to show: no lists, such as commands, and no paths."""
    return {k: v for k, v in _dotted(settings) if not isinstance(v, list) and "/" not in str(v)}


class _Planner:
    def __init__(self, config: Config) -> None:
        self._config, self._registry = config, Registry(config["plugins"])

    def systems(self, name: str, use: str, overrides: Config) -> dict[str, System]:
        settings = settings_with(self._config, overrides, self._registry)
        components = components_of(use, settings, self._registry)
        return {pair: System(name, pair, settings, components) for pair in settings["pairs"]}

    def control_use(self, entry: Config) -> str | None:
        settings = settings_with(self._config, entry["overrides"], self._registry)
        parts = parts_of(entry["use"])
        alone = (components_of(part, settings, self._registry)[0] for part in parts)
        rest = [
            one.without_lexicon if one.needs_lexicon else part
            for part, one in zip(parts, alone, strict=True)
        ]
        return None if rest == parts else "+".join(parts_of("+".join(rest))) or BASELINE

    def baseline_name(self, overrides: Config, keys: tuple[str, ...], taken: set[str]) -> str:
        """It is named after those of the settings that make a difference to it."""
        values = dict(_dotted(overrides))

        def matters(key: str) -> bool:
            others: Config = {}
            for other in values.keys() - {key}:
                others = with_overrides(others, nested(other, values[other]))
            return _keys(self.systems(BASELINE, BASELINE, others)) != keys

        named = {key: value for key, value in _plain(overrides).items() if matters(key)}
        first = named_after(BASELINE, named) if named else BASELINE
        candidates = (
            first if number == 1 else f"{first}.{number}" for number in range(1, len(taken) + 2)
        )
        return next(name for name in candidates if name.lower() not in taken)
