"""An experiment's config: read, checked against the schema, and completed with its defaults."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from lexmt import strategies
from lexmt.corpus.locate import existing, listed, locate
from lexmt.errors import InputError
from lexmt.io.settings import Config, Key, SettingsFile, fill_defaults, with_overrides
from lexmt.languages import Pair, base, parse_pair
from lexmt.moses.install import check_giza, check_moses

WORKFLOW = Path(__file__).parent / "workflow"
# The parts of `guided` that each cannot express.
_BEYOND = {"moses": ("names", "endings", "novelty", "frequencies"), "giza": ("alignment",)}


def load_config(path: Path, overrides: Mapping[str, Any] | None = None) -> Config:
    """All paths in the result are absolute, and every setting has a value."""
    return _Reader(path).load(overrides or {})


def schema() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.load(
        (WORKFLOW / "schemas/config.schema.yaml").read_bytes(), yaml.CSafeLoader
    )
    return loaded


class _Reader(SettingsFile):
    def load(self, overrides: Mapping[str, Any]) -> Config:
        if not isinstance(self.values, dict):
            raise self.error(
                [], "expected settings such as `pairs:`. `lexmt init DIR` writes an example."
            )
        config, rules = with_overrides(self.values, overrides), schema()
        groups = (key for key, rule in rules["properties"].items() if rule.get("default") == {})
        config |= {key: {} for key in groups if config.get(key) is None}  # all of it commented out
        _name_single_tests(config, set(rules["$defs"]["corpus"]["properties"]))
        self.validate(config, rules)
        asked = dict(config["guided"])
        fill_defaults(config, rules)
        config["results"] = str(self.resolve(config["results"]))
        config["babelnet"]["cache"] = str(self.resolve(config["babelnet"]["cache"]))
        config["strategies"] = self.strategies(config["strategies"])
        self.engines(config, asked)
        config["pairs"] = {
            name: self.pair(name, pair, config) for name, pair in config["pairs"].items()
        }
        return config

    def resolve(self, name: str) -> Path:
        return self.folder / Path(name).expanduser()

    def strategies(self, names: list[str]) -> list[str]:
        """The baseline always runs, since every other strategy is measured against it."""
        names = ["+".join(part.strip() for part in name.split("+")) for name in names]
        for number, name in enumerate(names):
            with self.at("strategies", number):
                strategies.parse(name)
        return list(dict.fromkeys([strategies.BASELINE, *names]))

    def engines(self, config: Config, asked: Mapping[str, bool]) -> None:
        """Check the user's install, and switch off the parts of `guided` that it cannot express."""
        config.setdefault("aligner", "giza" if config["engine"] == "moses" else "builtin")
        moses = config["moses"]
        moses |= {key: str(self.resolve(moses[key])) for key in ("root", "giza") if key in moses}
        with self.at("moses" if "moses" in self.values else "engine"):
            if config["engine"] == "moses":
                check_moses(moses, Path(config["results"]))
            if config["aligner"] == "giza":
                check_giza(moses, config["corpus"])
        for stage in ("engine", "aligner"):
            for part in _BEYOND.get(config[stage], ()):
                if asked.get(part):
                    raise self.error(
                        ["guided", part], f"`{stage}: {config[stage]}` cannot express this part."
                    )
                config["guided"][part] = False

    def pair(self, name: str, settings: Config, config: Config) -> Config:
        keys = "pairs", name
        with self.at(*keys):
            pair = parse_pair(name)
            for strategy in config["strategies"]:
                _check_needs(strategy, pair, settings, config["babelnet"]["online"])
        found: Config = {
            "train": self.corpora(settings["train"], pair, *keys, "train"),
            "dev": self.corpora(settings["dev"], pair, *keys, "dev"),
            "test": {
                k: self.corpora(v, pair, *keys, "test", k) for k, v in settings["test"].items()
            },
            **{
                k: self.files(settings.get(k, []), *keys, k)
                for k in ("lexicon", "monolingual", "wordnet", "expressions")
            },
        }
        if base(pair.source) != "en":  # one block of settings may serve both directions
            found["wordnet"] = []
        if any("draw" in spec for spec in found["train"]):
            raise self.error([*keys, "train"], "only dev and test sets can be drawn.")
        drawn = 0  # the sets take their sentences one after another
        for specs in (found["dev"], *found["test"].values()):
            for spec in (spec for spec in specs if "draw" in spec):
                spec |= {"skip": drawn, "seed": config["seed"]}
                drawn += spec["draw"]
        return found

    def files(self, specs: Any, *keys: Key) -> list[Config]:
        found = []
        for number, spec in enumerate(listed(specs)):
            with self.at(*keys, number):
                settings = spec if isinstance(spec, dict) else {"path": spec}
                found.append(settings | {"path": existing(self.folder, settings["path"])})
        return found

    def corpora(self, specs: Any, pair: Pair, *keys: Key) -> list[Config]:
        found = []
        for number, spec in enumerate(listed(specs)):
            with self.at(*keys, number):
                found.append(locate(spec, pair, self.folder))
        return found


def _check_needs(name: str, pair: Pair, settings: Config, online: bool) -> None:
    strategy = strategies.parse(name)
    if strategy.needs_lexicon and not settings.get("lexicon") and (strategy.appends or not online):
        raise InputError(f"the strategy {name} needs a `lexicon`.")
    wordnet = settings.get("wordnet") and base(pair.source) == "en"
    if "listed" in strategy.expressions and not wordnet and not settings.get("expressions"):
        raise InputError(
            f"the strategy {name} needs a list of `expressions` or, for an English source, `wordnet`."
        )


def _name_single_tests(config: Config, corpus_keys: set[str]) -> None:
    """`test: X` is short for `test: {test: X}`, where X is a corpus."""
    for pair in config["pairs"].values() if isinstance(config.get("pairs"), dict) else ():
        test = pair.get("test") if isinstance(pair, dict) else None
        if test and (not isinstance(test, dict) or set(test) <= corpus_keys):
            pair["test"] = {"test": test}
