"""The entries of a config's `strategies`: their names, their own settings, and their sweeps."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from lexmt.component import Component, refuse_unsupported
from lexmt.components import BASELINE, Registry
from lexmt.config.schema import Schema
from lexmt.corpus.locate import existing, listed
from lexmt.engines.base import Engine
from lexmt.engines.builtin.engine import Builtin
from lexmt.engines.command.engine import Command
from lexmt.engines.imported import Imported
from lexmt.engines.moses.engine import Moses
from lexmt.errors import InputError, suggest
from lexmt.io.settings import Config, Key, SettingsFile, with_overrides
from lexmt.languages import parse_pair

ENGINES: dict[str, type[Engine]] = {kind.name: kind for kind in (Builtin, Moses, Command, Imported)}
MAX_STRATEGIES = 1000
_MAX_NAME = 120  # characters; a name is a folder's
_NOT_SETTINGS = ("name", "use", "vary", "against")


def settings_with(config: Config, overrides: Mapping[str, Any], registry: Registry) -> Config:
    """The settings of a strategy that has these of its own."""
    settings = with_overrides(config, overrides)
    exclusive = (kind.name for kind in registry.kinds if kind.one_setting_only)
    settings |= {name: overrides[name] for name in exclusive if overrides.get(name)}
    if "translations" in overrides:
        settings["engine"] = Imported.name
    settings.setdefault("aligner", "giza" if settings["engine"] == Moses.name else "builtin")
    return settings


def resolve_engine(config: Config) -> None:
    """Make the experiment's own paths whole, and check that its engine can run."""
    config |= _with_whole_paths(config, Path(config["folder"]))
    ENGINES[config["engine"]].check(settings_with(config, {}, Registry()), Path(config["results"]))


def _with_whole_paths(settings: Config, folder: Path) -> Config:
    found = dict(settings)
    for group, key in (("moses", "root"), ("moses", "giza"), ("babelnet", "cache")):
        if key in found.get(group, ()):
            found[group] = found[group] | {key: str(folder / Path(found[group][key]).expanduser())}
    return found


def components_of(use: str, settings: Config, registry: Registry) -> list[Component]:
    supported = ENGINES[settings["engine"]].hooks(settings)
    components = registry.create(use, settings, supported)
    for component in components:
        refuse_unsupported(component, supported, f"`engine: {settings['engine']}`")
    return components


def named_after(name: str, values: Mapping[str, Any]) -> str:
    """Such as `name@share=0.1`, from dotted settings and their values."""
    lasts = [key.rpartition(".")[2] for key in values]
    keys = lasts if len(set(lasts)) == len(lasts) else list(values)
    texts = (value if isinstance(value, str) else json.dumps(value) for value in values.values())
    plain = (re.sub(r"[^\w.+-]+", "_", text).strip("_") for text in texts)
    return f"{name}@{','.join(f'{key}={text}' for key, text in zip(keys, plain, strict=True))}"


def nested(key: str, value: Any) -> Config:
    """`a.b` and a value as {a: {b: value}}."""
    first, dot, rest = key.partition(".")
    return {first: nested(rest, value) if dot else value}


class StrategyReader:
    def __init__(
        self, file: SettingsFile, config: Config, rules: Schema, registry: Registry
    ) -> None:
        self._file, self._config, self._registry = file, config, registry
        self._rules = rules["$defs"]["strategy"] | {"$defs": rules["$defs"]}

    def read(self) -> list[Config]:
        """The plain baseline, and a strategy for each entry and each value that it varies.

        Each has its `name`, the components to `use`, its `overrides`, whom it is compared `against` if
        the user says, and its `sweep`: the entry's name, and the values that it has.
        """
        found = {BASELINE: self._strategy({"use": BASELINE}, {}, [])}
        places = {}
        for number, entry in enumerate(self._config["strategies"]):
            for strategy in self._expanded(entry, ["strategies", number]):
                name = strategy["name"]
                if found.setdefault(name.lower(), strategy) != strategy:
                    advice = "Give this one a `name` of its own."
                    raise self._file.error(
                        ["strategies", number], f"two strategies are named '{name}'. {advice}"
                    )
                if len(found) > MAX_STRATEGIES:
                    raise self._file.error(
                        ["strategies", number], f"the limit is {MAX_STRATEGIES:,} strategies."
                    )
                places[name] = number
        strategies = {strategy["name"]: strategy for strategy in found.values()}
        for name, number in places.items():
            with self._file.at("strategies", number, "against"):
                _check_against(strategies[name], strategies)
        return list(strategies.values())

    def _expanded(self, entry: Any, place: list[Key]) -> Iterator[Config]:
        entry = {"use": entry} if isinstance(entry, str) else entry
        self._file.validate(self._spelt_out(entry), self._rules, *place)
        varied = entry.get("vary", {})
        if fixed := [key for key in varied if key.partition(".")[0] in _NOT_SETTINGS]:
            raise self._file.error(
                [*place, "vary"], f"only settings can vary, and `{fixed[0]}` is none."
            )
        for combination in product(*varied.values()):
            values, one = dict(zip(varied, combination, strict=True)), self._spelt_out(entry)
            for key, value in values.items():
                one = with_overrides(one, self._spelt_out(nested(key, value)))
            self._file.validate(one, self._rules, *place, "vary")
            yield self._strategy(one, values, place)

    def _spelt_out(self, entry: Config) -> Config:
        """`denoise: false` switches every rule off, and `true` on."""
        if not isinstance(entry.get("denoise"), bool):
            return entry
        return entry | {"denoise": dict.fromkeys(self._config["denoise"], entry["denoise"])}

    def _strategy(self, entry: Config, values: Config, place: list[Key]) -> Config:
        with self._file.at(*place):
            overrides = {key: value for key, value in entry.items() if key not in _NOT_SETTINGS}
            overrides = _with_whole_paths(overrides, self._file.folder)
            if "translations" in entry:
                if set(overrides) != {"translations"} or "use" in entry or "name" not in entry:
                    raise InputError(
                        "an entry with `translations` takes a `name`, perhaps `against`, and nothing else."
                    )
                overrides["translations"] = self._translations(entry["translations"])
            elif "use" not in entry:
                raise InputError("say which components it uses, as in `use: baseline`.")
            use = "+".join(part.strip() for part in entry.get("use", BASELINE).split("+"))
            self._check(use, settings_with(self._config, overrides, self._registry))
            title = entry.get("name", use)
            if len(name := named_after(title, values) if values else title) > _MAX_NAME:
                raise InputError(f"the name '{name}' is past the limit of {_MAX_NAME} characters.")
        sweep = {"name": title, "values": values} if values else None
        return {
            "name": name,
            "use": use,
            "overrides": overrides,
            "against": entry.get("against"),
            "sweep": sweep,
        }

    def _translations(self, given: Config) -> Config:
        pairs, found = self._config["pairs"], {}
        for pair, sets in given.items():
            if pair not in pairs:
                raise InputError(f"there is no pair '{pair}'. {suggest(pair, pairs)}")
            if unknown := [name for name in sets if name not in pairs[pair]["test"]]:
                raise InputError(
                    f"{pair} has no test set '{unknown[0]}'. {suggest(unknown[0], pairs[pair]['test'])}"
                )
            found[pair] = {
                k: [existing(self._file.folder, p) for p in listed(v)] for k, v in sets.items()
            }
        return found

    def _check(self, use: str, settings: Config) -> None:
        ENGINES[settings["engine"]].check(settings, Path(settings["results"]))
        components, wanted = components_of(use, settings, self._registry), settings.get("lexicon")
        for pair, files in settings["pairs"].items():
            if wanted and wanted not in files["lexicons"]:
                raise InputError(
                    f"{pair} has no lexicon '{wanted}' under `lexicons`. {suggest(wanted, files['lexicons'])}"
                )
            for component in components:
                online = component.takes_online and settings["babelnet"]["online"]
                if component.needs_lexicon and not (wanted or files["lexicon"] or online):
                    raise InputError(f"the strategy {use} needs a `lexicon`, and {pair} has none.")
                component.check(parse_pair(pair), files)


def _check_against(strategy: Config, strategies: Mapping[str, Config]) -> None:
    if (name := strategy["against"]) is None:
        return
    if name not in strategies or name == strategy["name"]:
        others = [other for other in strategies if other != strategy["name"]]
        raise InputError(f"there is no other strategy '{name}'. {suggest(name, others)}")
