"""The systems of an experiment, and which one each is compared with."""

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
                strategies.append(
                    Strategy(name, planner.systems(name, BASELINE, entry["overrides"]), BASELINE)
                )
            against = baselines[keys]
        strategies.append(Strategy(entry["name"], systems, against, entry["sweep"]))
    return strategies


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


class _Planner:
    def __init__(self, config: Config) -> None:
        self._config, self._registry = config, Registry(config["plugins"])

    def systems(self, name: str, use: str, overrides: Config) -> dict[str, System]:
        settings = settings_with(self._config, overrides, self._registry)
        components = components_of(use, settings, self._registry)
        return {pair: System(name, pair, settings, components) for pair in settings["pairs"]}

    def baseline_name(self, overrides: Config, keys: tuple[str, ...], taken: set[str]) -> str:
        """It is named after those of the settings that make a difference to it."""
        values = dict(_dotted(overrides))

        def matters(key: str) -> bool:
            others: Config = {}
            for other in values.keys() - {key}:
                others = with_overrides(others, nested(other, values[other]))
            return _keys(self.systems(BASELINE, BASELINE, others)) != keys

        plain = (
            key
            for key, value in values.items()
            if not isinstance(value, list) and "/" not in str(value)
        )
        named = {key: values[key] for key in plain if matters(key)}
        first = named_after(BASELINE, named) if named else BASELINE
        candidates = (
            first if number == 1 else f"{first}.{number}" for number in range(1, len(taken) + 2)
        )
        return next(name for name in candidates if name.lower() not in taken)
