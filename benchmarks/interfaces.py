"""What users wait for beyond a plain run, through each interface, on a small and a large pair.

    python benchmarks/interfaces.py EXPERIMENTS_DIR --out DIR [--pairs en-fr en-pl]

EXPERIMENTS_DIR is the `--out` of `release.py`, whose finished experiments it uses and adds to.
"""

import json
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import polib
from measure import LEXMT, SNAKEMAKE, experiment, measure, parser_for, quickest, show

import lexmt
from lexmt.corpus.sources import read_corpus
from lexmt.io.outputs import load_lines, write_lines
from lexmt.languages import parse_pair

LINES, MESSAGES, SYSTEMS = 1000, 5000, 100
Times = Iterator[tuple[str, float]]


class Case:
    def __init__(self, experiments: Path, pair: str, out: Path, cores: int) -> None:
        self.pair, self.work, self.cores = pair, out / pair, cores
        self.work.mkdir(parents=True)
        self.folder = experiments / "this" / pair
        self.config = json.loads((self.folder / "config.yaml").read_text())
        self.system, self.old_system = (
            experiments / version / pair / "results" / pair / "guided/system"
            for version in ("this", "release")
        )
        self.sets = self.folder / "results/sets" / pair / "test.test"
        self.lines = list(islice(cycle(load_lines(self.sets / "source.txt")), LINES))
        write_lines(self.work / "lines", self.lines)
        write_lines(self.work / "line", self.lines[:1])

    def command(self, *words: object, stdin: str = "", tries: int = 2) -> float:
        streams = self.work / stdin if stdin else None, self.work / "output"
        return quickest(partial(measure, words, self.work / "log", *streams), tries)

    def translating(self) -> Times:
        run = partial(self.command, *LEXMT, "translate")
        yield "`lexmt translate`, one line", run(self.system, stdin="line")
        yield "The same with a system of format 1", run(self.old_system, stdin="line")
        yield f"`lexmt translate`, {LINES:,} lines", run(self.system, stdin="lines")
        yield "The same with `--explain`", run(self.system, "--explain", stdin="lines")
        yield "`lexmt.load`", quickest(partial(lexmt.load, self.system))
        system = lexmt.load(self.system)
        yield (
            f"`system.translate`, {LINES:,} lines",
            quickest(partial(system.translate, self.lines)),
        )
        yield f"`system.explain`, {LINES:,} lines", quickest(partial(system.explain, self.lines))

    def catalogues(self) -> Times:
        catalogue = polib.POFile()
        for number, line in enumerate(islice(cycle(self.lines), MESSAGES)):
            catalogue.append(polib.POEntry(msgid=f"{line} {number}"))
        catalogue.save(self.work / "new.pot")
        fill = [*LEXMT, "translate", self.system, "new.pot", "--out", "filled.po"]
        yield f"Filling a POT file of {MESSAGES:,} messages", self.command(*fill, tries=1)
        for entry in catalogue:
            entry.msgstr = entry.msgid
        catalogue.save(self.work / "done.po")
        spec = {"path": str(self.work / "done.po")}
        read = partial(read_corpus, spec, parse_pair(self.pair))
        yield "Reading such a catalogue as a corpus", quickest(read)

    def running(self) -> Times:
        config = self.folder / "config.yaml"
        yield "`lexmt run` with nothing to do", self.command(*LEXMT, "run", config)
        yield (
            "The same by `snakemake`",
            self.command(*SNAKEMAKE, "--cores", self.cores, "--configfile", config),
        )
        outputs = sorted(self.folder.glob(f"results/{self.pair}/*/test.txt"))[:2]
        compare = [*LEXMT, "compare", "--ref", self.sets / "target.0.txt", *outputs]
        yield "`lexmt compare` on two outputs", self.command(*compare)
        sweep = {"use": "ced", "vary": {"ced.share": [0.1, 0.2, 0.4]}}
        yield "Adding a sweep of three `ced` systems", self._adding([sweep])
        files = [{self.pair: {"test": outputs[n % 2]}} for n in range(SYSTEMS)]
        others = [{"name": f"other-{n}", "translations": one} for n, one in enumerate(files)]
        yield f"Scoring and reporting {SYSTEMS} more systems", self._adding(others)

    def _adding(self, strategies: list[object]) -> float:
        config = self.config | {"strategies": [*self.config["strategies"], *strategies]}
        return experiment(self.folder, self.cores, **config).seconds


def main() -> None:
    parser = parser_for(__doc__, "experiments")
    parser.add_argument("--pairs", nargs="+", default=["en-fr", "en-pl"])
    options, columns = parser.parse_args(), []
    for pair in options.pairs:
        case = Case(options.experiments, pair, options.out, options.cores)
        columns.append(dict([*case.translating(), *case.catalogues(), *case.running()]))
    show(
        [[name, *(column[name] for column in columns)] for name in columns[0]],
        ["Seconds", *options.pairs],
    )


if __name__ == "__main__":
    main()
