"""The results of an experiment as pandas tables."""

import csv
from functools import cached_property
from itertools import chain
from pathlib import Path

import pandas as pd

from lexmt.corpus.read import Parallel
from lexmt.errors import InputError
from lexmt.io.files import check_same_length, read_lines
from lexmt.languages import parse_pair
lazy from lexmt.evaluate.metrics import Metrics
lazy from lexmt.evaluate.significance import METRICS
lazy from lexmt.text.arabic import rejoined

_NAMES = ("pair", "strategy", "testset", "against", "without_lexicon")


class Results:
    """`scores` is scores.tsv. `sentences` has a row for each line of each system's translations."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder = folder.absolute()
        if not (folder / "scores.tsv").is_file():
            inner = folder / "results"
            hint = f"Did you mean {inner}?" if inner.is_dir() else "A run writes it when it ends."
            raise InputError(f"{folder} has no scores.tsv. {hint}")
        self.scores = pd.read_csv(
            folder / "scores.tsv",
            sep="\t",
            quoting=csv.QUOTE_NONE,
            dtype=dict.fromkeys(_NAMES, str),
            keep_default_na=False,  # a strategy or a test set may be named `null`
            na_values=[""],
        )
        self._systems = self.scores[["pair", "testset", "strategy"]].copy()

    @cached_property
    def sentences(self) -> pd.DataFrame:
        sets = self._systems.groupby(["pair", "testset"], sort=False)["strategy"]
        tables = (self._of_set(pair, testset, list(names)) for (pair, testset), names in sets)
        return pd.concat(chain.from_iterable(tables), ignore_index=True)

    def _of_set(self, pair: str, testset: str, strategies: list[str]) -> list[pd.DataFrame]:
        if not (place := self._folder / f"sets/{pair}/test.{testset}").is_dir():
            raise InputError(f"{place} is missing. Run the experiment again.")
        test, tables = Parallel.load(place), []
        metrics = Metrics(
            [list(map(rejoined, one)) for one in test.references], parse_pair(pair).target
        )
        references = {
            "reference" + f"_{n}" * (n > 1): one for n, one in enumerate(test.references, 1)
        }
        for strategy in strategies:
            path = self._folder / f"{pair}/{strategy}/{testset}.txt"
            lines = list(read_lines(path))
            check_same_length({str(place / "source.txt"): len(test.source), str(path): len(lines)})
            columns: dict[str, object] = {
                "pair": pair,
                "testset": testset,
                "strategy": strategy,
                "line": range(1, len(lines) + 1),
            }
            columns |= {"source": test.source, "translation": lines, **references}
            for metric in METRICS.values():
                columns[metric.column] = metric.of_sentences(
                    metrics.statistics(metric.column, lines)
                )
            tables.append(pd.DataFrame(columns))
        return tables
