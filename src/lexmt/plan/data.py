"""The stages that prepare a pair's text and lexicon, under one strategy's settings."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from lexmt.io.settings import Config
from lexmt.languages import parse_pair
from lexmt.plan.overlap import same_as_earlier
from lexmt.stages.files import megabytes, user_files, with_files
from lexmt.stages.stage import Result, Stage

SIDES = ("source", "target")
ALL_DATA = "all_data"  # in the settings of a system that is trained for shipping
_CORPORA, _TEXT, _LEXICON = (f"lexmt.jobs.{name}" for name in ("corpora", "text", "lexicon"))
_DRAWN_MEGABYTES = 1 / 4000  # of one sentence pair


class Data:
    def __init__(self, name: str, pair: str, settings: Config) -> None:
        self.name, self.pair, self.settings = name, parse_pair(pair), settings
        self._specs = settings["pairs"][pair]

    def run(self, rule: str, function: str | Callable[..., Any], /, **arguments: Any) -> Stage:
        """A stage that this rule of the workflow runs."""
        return Stage(rule, str(self.pair), self.name, function, arguments)

    def stage(self, function: str | Callable[..., Any], /, **arguments: Any) -> Stage:
        """A component's own stage, which calls a function of a module with these arguments."""
        return self.run("component", function, **arguments)

    def files(self, key: str) -> list[Config]:
        """Those of one of the pair's settings, as arguments for a `list[Source]`."""
        return list(map(with_files, self._specs[key]))

    @cached_property
    def tokenisers(self) -> Config:
        """An argument for `Tokenisers`."""
        return {
            "pair": str(self.pair),
            "text": self.settings["text"],
            "orthography": self.orthography,
        }

    @cached_property
    def orthography(self) -> Stage | None:
        """What the corpus shows of how to tokenise. All samples of it share that, and so their lexicon."""
        if not self._specs["train"]:
            return None
        function = f"{_TEXT}:learn_orthography"
        return self.run("orthography", function, corpus=self._training_text, pair=str(self.pair))

    def _read(self, rule: str, specs: list[Config], **more: Stage | None) -> Stage:
        if any("url" in spec or "sacrebleu" in spec for spec in specs):
            rule = "download"
        return self.run(
            rule, f"{_CORPORA}:read", pair=self.pair, specs=list(map(with_files, specs)), **more
        )

    @cached_property
    def _whole(self) -> Stage:
        return self._read("read_training_corpus", self._specs["train"])

    @cached_property
    def _training_specs(self) -> list[Config]:
        """A system that is shipped has the dev and test sets too. Those that are drawn, it has already."""
        sets = self._set_specs.values() if self.settings.get(ALL_DATA) else ()
        return self._specs["train"] + [one for specs in sets for one in specs if "draw" not in one]

    @cached_property
    def _set_specs(self) -> dict[str, list[Config]]:
        return {
            "dev": self._specs["dev"],
            **{f"test.{k}": v for k, v in self._specs["test"].items()},
        }

    @cached_property
    def sets(self) -> dict[str, Stage]:
        """`dev`, and `test.NAME` for each test set. Each is a `Parallel`."""
        return {
            name: self._read("read_set", specs, whole=self._whole if _is_drawn(specs) else None)
            for name, specs in self._set_specs.items()
        }

    @cached_property
    def tests(self) -> dict[str, Stage]:
        return {name: self.sets[f"test.{name}"] for name in self._specs["test"]}

    @cached_property
    def tokens(self) -> dict[str, Stage]:
        """The `SetTokens` of each of the `sets`."""
        function = "lexmt.evaluate.tokens:tokenise_set"
        return {
            k: self.run("tokenise_set", function, lines=v, tokenisers=self.tokenisers)
            for k, v in self.sets.items()
        }

    def shards(self, testset: str) -> int:
        """A large test set is decoded in parts, each a job. Its size is judged without reading it."""
        files = [file.value for file in user_files(self.tests[testset])]
        drawn = sum(spec.get("draw", 0) for spec in self._specs["test"][testset])
        size = megabytes(files) + drawn * _DRAWN_MEGABYTES
        return min(1 + int(size / self.settings["cluster"]["shard_megabytes"]), 100)

    def _held_out(self, function: str, **arguments: Any) -> Stage:
        """A text without the dev and test sentences."""
        if self.settings.get(ALL_DATA):
            return self.run("hold_out", f"{_CORPORA}:{function}", **arguments, drawn=[], held=[])
        drawn = [name for name, specs in self._set_specs.items() if _is_drawn(specs)]
        others = [
            name
            for name in self.sets
            if name not in drawn and self.settings["corpus"]["remove_overlap"]
        ]
        base = self.run(
            "hold_out", f"{_CORPORA}:{function}", **arguments, drawn=[self.sets[n] for n in drawn]
        )
        stage = self.run(
            "hold_out", base.function, **base.arguments, held=[self.sets[n] for n in others]
        )
        stage.key = same_as_earlier(stage, base.key, self.settings["results"])
        return stage

    @cached_property
    def _training_text(self) -> Result:
        whole = self._read("read_training_corpus", self._training_specs)
        return self._held_out("hold_out", whole=whole)["corpus"]

    @cached_property
    def corpus(self) -> Result:
        """The raw training pairs, as a `Parallel`."""
        corpus = self._training_text
        if (size := self.settings["corpus"].get("sample")) and not self.settings.get(ALL_DATA):
            return self.run(
                "sample", f"{_CORPORA}:sample", corpus=corpus, size=size, seed=self.settings["seed"]
            )
        return corpus

    @cached_property
    def memory(self) -> Stage:
        """The corpus as a translation `Memory`. Only a packaged system has it, so no score depends on it."""
        specs = [with_files(one) for one in self._training_specs if "path" in one or "parts" in one]
        given = {"corpus": self.corpus, "specs": specs, "tokenisers": self.tokenisers}
        return self.run("memory", "lexmt.jobs.memory:build_memory", **given)

    @cached_property
    def _tokenised(self) -> dict[str, Stage]:
        given = {"corpus": self.corpus, "tokenisers": self.tokenisers}
        return {
            side: self.run("tokenise", f"{_TEXT}:tokenise", side=side, **given) for side in SIDES
        }

    @cached_property
    def words(self) -> dict[str, Result]:
        """Each side of the corpus as the engine's words, which are `Sentences`."""
        return {side: stage["words"] for side, stage in self._tokenised.items()}

    @cached_property
    def cased(self) -> dict[str, Result]:
        """The same tokens in their own case."""
        return {side: stage["cased"] for side, stage in self._tokenised.items()}

    @cached_property
    def target_text(self) -> list[Result]:
        """The corpus's target side, and any monolingual text."""
        if not (files := self.files("monolingual")):
            return [self.words["target"]]
        text = self._held_out("hold_out_monolingual", sources=files)["corpus"]
        function = f"{_TEXT}:tokenise_monolingual"
        return [
            self.words["target"],
            self.run("tokenise_monolingual", function, text=text, tokenisers=self.tokenisers),
        ]

    @cached_property
    def lexicon_files(self) -> list[Config]:
        """Those of the lexicon that the strategy names, or of the pair's own."""
        name = self.settings.get("lexicon")
        return (
            list(map(with_files, self._specs["lexicons"][name])) if name else self.files("lexicon")
        )

    @cached_property
    def _denoising(self) -> Config:
        leave_out = self.settings["babelnet"]["leave_out"]
        return {
            "tokenisers": self.tokenisers,
            "rules": self.settings["denoise"],
            "leave_out": leave_out,
        }

    @cached_property
    def lexicon(self) -> Stage:
        """A table of all entries, as `lexmt.lexicon.denoise.denoise` gives it."""
        return self.run(
            "denoise", f"{_LEXICON}:read_and_denoise", sources=self.lexicon_files, **self._denoising
        )

    @cached_property
    def entries(self) -> Stage:
        """Those that denoising keeps: `source` and `target`, and `source_words` and `target_words`."""
        return self.run("keep_entries", f"{_LEXICON}:keep_entries", lexicon=self.lexicon)


def _is_drawn(specs: list[Config]) -> bool:
    return any("draw" in spec for spec in specs)
