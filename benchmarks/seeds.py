"""How often two systems that differ only in their seeds are called different.

    python benchmarks/seeds.py CONFIG --out DIR [--seeds 6]

The baseline of each of the config's pairs is aligned and tuned from each seed, with the default three
tuning runs. Every two of those systems are compared on every test set.
"""

from itertools import combinations

import numpy as np
from measure import experiment, parser_for, planned, result_of, show

from lexmt.config import load_config
from lexmt.evaluate.significance import ALPHA, Bootstrap


def false_alarms(systems: dict[str, np.ndarray]) -> list[bool]:
    bootstrap = Bootstrap(systems, 1, aligned_as={name: name for name in systems})
    return [bootstrap.compare({a: b})[a].p_value < ALPHA for a, b in combinations(systems, 2)]


def main() -> None:
    parser = parser_for(__doc__, "config")
    parser.add_argument("--seeds", type=int, default=6)
    options = parser.parse_args()
    given = load_config(options.config)["pairs"]
    pairs = {
        name: {key: pair[key] for key in ("train", "dev", "test")} for name, pair in given.items()
    }
    strategies = [{"use": "baseline", "vary": {"seed": list(range(2, options.seeds + 1))}}]
    experiment(
        options.out, options.cores, "scores.tsv", pairs=pairs, strategies=strategies, tuning={}
    )
    rows = []
    for pair, systems in planned(options.out).systems.items():
        for testset in systems[0].tests:
            scores = {
                one.name: result_of(options.out, one.evaluations[testset]["scores"])
                for one in systems
            }
            runs = {name: np.array(one["statistics"]) for name, one in scores.items()}
            every, first = (
                false_alarms(runs),
                false_alarms({name: one[:1] for name, one in runs.items()}),
            )
            rows.append([pair, testset, len(every), sum(every), sum(first)])
    rows.append(["All", "", *np.sum([row[2:] for row in rows], axis=0)])
    show(rows, ["Pair", "Set", "Comparisons", "Called different", "With one run each"])


if __name__ == "__main__":
    main()
