"""What a newcomer waits for, apart from the work itself.

    python benchmarks/waiting.py --out DIR

It uses the demo's data, which `make demo` fetches.
"""

import os
import sys
from functools import partial

from measure import (
    LEXMT,
    ROOT,
    SNAKEMAKE,
    STUDY_A,
    experiment,
    measure,
    pair_in,
    parser_for,
    quickest,
    show,
)

OTHERS = ["guided", "control", "mwe-ngrams", "mwe-learned", "uem+api"]


def main() -> None:
    options = parser_for(__doc__).parse_args()
    os.environ["NUMBA_CACHE_DIR"] = str(options.out / "cache")
    pair = pair_in(ROOT / "data/demo", ("test", "unseen"), lexicon=ROOT / "data/demo/cedict.txt.gz")

    def run(name: str, *more: str, **config: object) -> float:
        return experiment(
            options.out / name, options.cores, *more, **{"pairs": {"en-zh": pair}} | config
        ).seconds

    def command(*words: object) -> float:
        return quickest(partial(measure, words, options.out / "log"))

    files = {"source": ROOT / "data/demo/dev.en", "target": ROOT / "data/demo/dev.zh"}
    named = pair | {"train": files, "dev": files, "test": {"test": files, "news": files}}
    sources = ["en", "de", "fr", "es", "it", "pl", "cs", "nl", "sv", "pt"]
    ten = {"pairs": {f"{code}-zh": named for code in sources}, "tuning": {"runs": 3}}
    snakemake = [*SNAKEMAKE, "--cores", options.cores]
    rows = {
        "The demo's baseline, with the first compile": run("cold"),
        "The same, compiled": run("warm"),
        "`lexmt run` with nothing to do": quickest(partial(run, "warm")),
        "`snakemake` with nothing to do": command(*snakemake, "--configfile", "warm/config.yaml"),
        "A dry run of 10 pairs and 12 strategies": run(
            "dry", "-n", **ten, strategies=STUDY_A + OTHERS
        ),
        "A job's imports": command(sys.executable, "-c", "import lexmt.engines.builtin.decoding"),
        "`lexmt --help`": command(*LEXMT, "--help"),
    }
    show(list(rows.items()), ["", "Seconds"])


if __name__ == "__main__":
    main()
