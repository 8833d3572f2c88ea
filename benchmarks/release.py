"""This lexmt beside an earlier release, with the default settings of each.

    python benchmarks/release.py DATA --release CHECKOUT --out DIR [--only en-fr zh-en demo]

DATA has the folders suite, corpora and lexicons. CHECKOUT is the earlier release, as from
`git worktree add CHECKOUT 72041b1`, after `make install PYTHON=python3.11` there. A pair of the suite
runs study A with `control` and `guided`, and a large pair `baseline` and `guided`.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import ROOT, STUDY_A, measure, parser_for, show, write_config
from quality import PAIRS, pair_settings

LINES = 200  # of the last test set, that are translated one at a time
ONE_AT_A_TIME = f"""
import sys, timeit, lexmt
translate, lines = lexmt.load(sys.argv[1]).translate, open(sys.argv[2]).read().splitlines()
times = timeit.repeat(lambda: [translate([line]) for line in lines[:{LINES}]], number=1, repeat=3)
print(1000 * min(times) / {LINES})
"""
FETCH = "import pathlib, lexmt.demo; lexmt.demo.fetch_demo(pathlib.Path('data/demo'))"
Figures = Iterator[tuple[str, float]]


class Version:
    def __init__(self, checkout: Path, out: Path, data: Path, cores: int) -> None:
        self.checkout, self.out, self.data, self.cores = checkout, out, data, cores

    def run(self, work: Path, *arguments: object) -> float:
        """Python, with this version. What it prints goes to the file `output`."""
        cache = f"NUMBA_CACHE_DIR={self.out / 'cache'}"
        command = ["env", cache, self.checkout / ".venv/bin/python", *arguments]
        return measure(command, work / "log", stdout=work / "output").seconds

    def experiment(self, config: Path) -> float:
        arguments = ["-m", "lexmt", "run", config, "--cores", self.cores]
        return self.run(config.parent, *arguments)

    def demo(self) -> Figures:
        """From an empty cache of kernels, which the other cases then use."""
        work = self.out / "demo"
        shutil.copytree(self.checkout / "config", work / "config")
        self.run(work, "-c", FETCH)
        yield "The demo with its compiling, s", self.experiment(work / "config/config.yaml")

    def pair(self, name: str) -> Figures:
        work, is_large = self.out / name, PAIRS[name][0].startswith("corpora")
        settings = pair_settings(name, self.data, work, whole=True)
        strategies = ["baseline", "guided"] if is_large else [*STUDY_A, "control", "guided"]
        config = write_config(work, pairs={name: settings}, strategies=strategies, tuning={})
        yield f"{name}: {len(strategies)} strategies, s", self.experiment(config)
        for strategy in ("baseline", "guided"):
            files = (work / "results" / name / strategy / "system").rglob("*")
            yield f"{name}: `{strategy}`, MB", sum(file.stat().st_size for file in files) / 1e6
        text = work / f"results/sets/{name}/test.{list(settings['test'])[-1]}/source.txt"
        self.run(work, "-c", ONE_AT_A_TIME, f"results/{name}/guided/system", text)
        yield f"{name}: a call with one line, ms", float((work / "output").read_text())


def main() -> None:
    parser = parser_for(__doc__, "data", "--release")
    parser.add_argument("--only", nargs="+", default=["demo", "en-fr", "en-pl", "en-zh", "zh-en"])
    options, rows = parser.parse_args(), []
    versions = [
        Version(checkout, options.out / name, options.data, options.cores)
        for name, checkout in (("release", options.release), ("this", ROOT))
    ]
    for case in options.only:
        theirs, ours = (dict(one.demo() if case == "demo" else one.pair(case)) for one in versions)
        rows += [[name, theirs[name], ours[name], theirs[name] / ours[name]] for name in ours]
        print(case, theirs, ours, file=sys.stderr)
    show(rows, ["", "The release", "This", "Ratio"])


if __name__ == "__main__":
    main()
