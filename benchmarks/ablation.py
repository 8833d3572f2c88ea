"""What each part of `guided` is worth: the change in BLEU when it alone is switched off.

    python benchmarks/ablation.py CONFIG TESTSET

It uses one tuning run of 3 iterations. It works in the config's results folder, so the next run of
that config redoes `guided`.
"""

import json
import sys
from pathlib import Path

from measure import LEXMT, measure
from tabulate import tabulate

from lexmt.config import load_config


def main(path: str, testset: str) -> None:
    config = load_config(Path(path))
    results = Path(config["results"])
    results.mkdir(exist_ok=True)
    targets = [f"work/{pair}/guided/scores/{testset}.json" for pair in config["pairs"]]

    def scores(switches: dict[str, bool]) -> list[float]:
        changes = ["--config", "tuning={runs: 1, iterations: 3}", f"guided={json.dumps(switches)}"]
        measure(
            [*LEXMT, "run", Path(path).absolute(), *targets, *changes], results / "ablation.log"
        )
        return [json.loads((results / target).read_bytes())["row"]["bleu"] for target in targets]

    whole = scores({})
    rows = [["all parts", *(f"{bleu:.2f}" for bleu in whole)]]
    for part in config["guided"]:
        changes = zip(scores({part: False}), whole, strict=True)
        rows.append([part, *(f"{without - bleu:+.2f}" for without, bleu in changes)])
    print(tabulate(rows, ["Without", *config["pairs"]], "github", disable_numparse=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
