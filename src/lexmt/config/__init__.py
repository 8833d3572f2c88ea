"""An experiment's config: read, checked against the schema, and completed with its defaults."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from lexmt.components import Registry
from lexmt.config.check import check_files
from lexmt.config.schema import completed_schema, groups_of
from lexmt.config.strategies import StrategyReader, resolve_engine
from lexmt.corpus.locate import existing, listed, locate
from lexmt.errors import InputError, suggest
from lexmt.io.settings import Config, Key, SettingsFile, fill_defaults, with_overrides
from lexmt.languages import Pair, parse_pair


def load_config(path: Path, overrides: Mapping[str, Any] | None = None) -> Config:
    """All paths in the result are absolute, and every setting has a value.

    Each of its `strategies` is as `StrategyReader.read` gives it. `folder` is the config's own.
    """
    return _Reader(path).load(overrides or {})


class _Reader(SettingsFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._faults: list[str] = []  # of the files that it names

    def load(self, overrides: Mapping[str, Any]) -> Config:
        if not isinstance(self.values, dict):
            raise self.error(
                [], "expected settings such as `pairs:`. `lexmt init DIR` writes an example."
            )
        config = deepcopy(with_overrides(self.values, overrides))
        with self.at("plugins"):
            named = listed(config.get("plugins") or [])
            config["plugins"] = [existing(self.folder, str(name)) for name in named]
            registry = Registry(config["plugins"])
            rules = completed_schema(registry)
        config |= {
            key: {} for key in groups_of(rules) if config.get(key) is None
        }  # all commented out
        _name_single_tests(config, set(rules["$defs"]["corpus"]["properties"]))
        self.validate(config, rules)
        fill_defaults(config, rules)
        config |= {"folder": str(self.folder), "results": str(self.resolve(config["results"]))}
        with self.at("moses" if "moses" in self.values else "engine"):
            resolve_engine(config)
        extra = [key for kind in registry.kinds for key in kind.pair_files]
        config["pairs"] = {
            n: self.pair(n, pair, config["seed"], extra) for n, pair in config["pairs"].items()
        }
        if self._faults:
            with self._noting():
                check_files(config["pairs"])
            raise InputError("\n".join(self._faults))
        config["strategies"] = StrategyReader(self, config, rules, registry).read()
        if "ship" in config:
            with self.at("ship"):
                _check_shipped(config["ship"], config["strategies"])
        return config

    @contextmanager
    def _noting(self) -> Iterator[None]:
        """An error inside the block is kept, so that all are reported together."""
        try:
            yield
        except InputError as error:
            self._faults.append(str(error))

    def pair(self, name: str, settings: Config, seed: int, extra: list[str]) -> Config:
        """`extra` are the kinds of file that components add."""
        keys = "pairs", name
        with self.at(*keys):
            pair = parse_pair(name)
        found: Config = {
            "train": self.corpora(settings["train"], pair, *keys, "train"),
            "dev": self.corpora(settings["dev"], pair, *keys, "dev"),
            "test": {
                k: self.corpora(v, pair, *keys, "test", k) for k, v in settings["test"].items()
            },
            "lexicons": {
                k: self.files(v, *keys, "lexicons", k)
                for k, v in settings.get("lexicons", {}).items()
            },
            **{
                k: self.files(settings.get(k, []), *keys, k)
                for k in ("lexicon", "monolingual", *extra)
            },
        }
        if any("draw" in spec for spec in found["train"]):
            raise self.error([*keys, "train"], "only dev and test sets can be drawn.")
        drawn = 0  # the sets take their sentences one after another
        for specs in (found["dev"], *found["test"].values()):
            for spec in (spec for spec in specs if "draw" in spec):
                spec |= {"skip": drawn, "seed": seed}
                drawn += spec["draw"]
        return found

    def files(self, specs: Any, *keys: Key) -> list[Config]:
        found = []
        for number, spec in enumerate(listed(specs)):
            with self._noting(), self.at(*keys, number):
                settings = spec if isinstance(spec, dict) else {"path": spec}
                found.append(settings | {"path": existing(self.folder, settings["path"])})
        return found

    def corpora(self, specs: Any, pair: Pair, *keys: Key) -> list[Config]:
        found = []
        for number, spec in enumerate(listed(specs)):
            with self._noting(), self.at(*keys, number):
                found.append(locate(spec, pair, self.folder))
        return found


def _check_shipped(name: str, strategies: list[Config]) -> None:
    trained = [one["name"] for one in strategies if "translations" not in one["overrides"]]
    if name not in trained:
        raise InputError(
            f"no strategy that lexmt trains is named '{name}'. {suggest(name, trained)}"
        )


def _name_single_tests(config: Config, corpus_keys: set[str]) -> None:
    """`test: X` is short for `test: {test: X}`, where X is a corpus."""
    for pair in config["pairs"].values() if isinstance(config.get("pairs"), dict) else ():
        test = pair.get("test") if isinstance(pair, dict) else None
        if test and (not isinstance(test, dict) or set(test) <= corpus_keys):
            pair["test"] = {"test": test}
