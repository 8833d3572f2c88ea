"""Every strategy and command, through each interface, on several pairs.

    python benchmarks/interfaces.py DATA_DIR --out DIR [--only demo en-zh ...]

DATA_DIR holds `corpora` and `lexicons`. The demo's data is what `make demo` fetches. Each
experiment has one tuning run, and its out-of-domain set as the only test set.
"""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from measure import (
    EVERY_STRATEGY,
    LEXMT,
    ROOT,
    SNAKEMAKE,
    experiment,
    measure,
    pair_in,
    parser_for,
    planned,
    quickest,
    result_of,
    show,
    write_config,
)

import lexmt
from lexmt.arrays.sentences import Sentences
from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.phrases.extract import FEATURES
from lexmt.engines.moses.files import Layout
from lexmt.engines.moses.words import lines_of
from lexmt.io.outputs import write_lines
from lexmt.translation.hypothesis import DEFAULT

LINES = 200  # that each system translates
SINGLE = 20  # of them, one at a time
Times = Iterator[tuple[str, float]]


def cases(data: Path) -> dict[str, tuple[str, dict[str, object]]]:
    """Each one's pair, and its settings."""
    demo, senses = ROOT / "data/demo", data / "lexicons/senses.tsv.gz"
    wordnet = next(data.glob("lexicons/wordnet*"))
    chinese = [senses, *data.glob("lexicons/cedict/*.gz")]
    given = {
        "demo": ("en-zh", demo, "unseen", [demo / "cedict.txt.gz"]),
        "en-zh": ("en-zh", data / "corpora/en-zh", "news", chinese),
        "zh-en": ("zh-en", data / "corpora/en-zh", "news", chinese),
        "en-ar": ("en-ar", data / "corpora/en-ar", "news", [senses]),
    }
    return {
        name: (pair, pair_in(corpus, lexicon=lexicon, wordnet=wordnet) | {"test": corpus / test})
        for name, (pair, corpus, test, lexicon) in given.items()
    }


class Case:
    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.pair, self.settings = cases(options.data)[name]
        self.work, self.cores = options.out / name, options.cores
        self.results = self.work / "results"
        self.sets = self.results / f"sets/{self.pair}/test.test"
        self.strategies = [
            name
            for name in EVERY_STRATEGY
            if self.pair.startswith("en") or name not in ("mwe-static", "mwe-dynamic")
        ]

    def system(self, strategy: str) -> Path:
        return self.results / self.pair / strategy / "system"

    def command(self, *words: object, stdin: Path | None = None, stdout: str = "output") -> float:
        return measure([*LEXMT, *words], self.work / "log", stdin, self.work / stdout).seconds

    def training(self) -> Times:
        """Each strategy is added to those before it, and has what it can share with them."""
        pairs, other = {self.pair: self.settings}, self.work / "snakemake"
        command = [
            *SNAKEMAKE,
            "--cores",
            self.cores,
            "--configfile",
            write_config(other, pairs=pairs),
        ]
        yield "`baseline`, by `snakemake`", measure(command, other / "log").seconds
        for count, name in enumerate(self.strategies, 1):
            cost = experiment(
                self.work, self.cores, pairs=pairs, strategies=self.strategies[:count]
            )
            yield f"`{name}`", cost.seconds

    def translate_command(self) -> Times:
        write_lines(self.work / "input", Parallel.load(self.sets).source[:LINES])
        for name in self.strategies:
            yield f"`{name}`", self.command("translate", self.system(name), self.work / "input")

    def python_calls(self) -> Times:
        lines = Parallel.load(self.sets).source[:SINGLE]
        for name in self.strategies:
            translate = lexmt.load(self.system(name), self.cores).translate
            seconds = quickest(lambda call=translate: [call([line]) for line in lines], 2)
            yield f"`{name}`", 1000 * seconds / SINGLE

    def commands(self) -> Times:
        system, work = self.system("baseline"), self.work
        baseline = lexmt.load(system)
        for side, words in planned(work).systems[self.pair][0].words.items():
            write_lines(work / side, lines_of(result_of(work, words, Sentences)))
        ini = Layout([list(FEATURES)]).ini(baseline.weights[DEFAULT], "lm.arpa", 5, Search())
        write_lines(work / "moses.ini", ini)
        outputs = sorted(self.results.glob(f"{self.pair}/*/test.txt"))
        steps = {
            "lexicon": partial(
                self.command, "lexicon", *self.settings["lexicon"], "--pair", self.pair
            ),
            "prepare": partial(
                self.command, "prepare", system, stdin=self.sets / "source.txt", stdout="test"
            ),
            "lm": partial(self.command, "lm", stdin=work / "target", stdout="lm.arpa"),
            "align": partial(self.command, "align", "source", "target", stdout="links"),
            "extract": partial(self.command, "extract", "source", "target", "links", "--out", "."),
            "decode": partial(self.command, "decode", "-f", "moses.ini", stdin=work / "test"),
            "export": partial(self.command, "export", system, "--moses", "exported"),
            "compare": partial(
                self.command, "compare", "--ref", self.sets / "target.0.txt", *outputs
            ),
        }
        yield from ((f"`lexmt {name}`", step()) for name, step in steps.items())


TABLES = {
    Case.training: "Seconds to add it, by `lexmt run`",
    Case.translate_command: f"Seconds for {LINES} lines, by `lexmt translate`",
    Case.python_calls: "Milliseconds for a Python call with one line",
    Case.commands: "Seconds",
}


def timed(case: Case) -> list[dict[str, float]]:
    found = [dict(method(case)) for method in TABLES]
    print(case.work.name, found, file=sys.stderr)
    return found


def main() -> None:
    every = ["demo", "en-zh", "zh-en", "en-ar"]
    parser = parser_for(__doc__, "data")
    parser.add_argument("--only", nargs="+", choices=every, default=every)
    parser.add_argument("--compiled", action="store_true", help="skip the first, untimed demo")
    options = parser.parse_args()
    if not options.compiled:
        timed(Case("demo", argparse.Namespace(**vars(options) | {"out": options.out / "warm-up"})))
    columns = [timed(Case(name, options)) for name in options.only]
    for title, found in zip(TABLES.values(), zip(*columns, strict=True), strict=True):
        rows = [[name, *(column.get(name) for column in found)] for name in max(found, key=len)]
        show(rows, [title, *options.only])


if __name__ == "__main__":
    main()
