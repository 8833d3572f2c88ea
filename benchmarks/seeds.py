"""How often two systems that differ only in their tuning seeds are called different.

    python benchmarks/seeds.py CORPUS_DIR en-pl --out DIR [--runs 12]

CORPUS_DIR holds train, dev, test and news. The baseline is tuned many times, and its runs are dealt
at random into two systems.
"""

import numpy as np
from measure import experiment, pair_in, parser_for, show

from lexmt.evaluate.significance import ALPHA, Bootstrap
from lexmt.io.outputs import load_json

DEALS = 200
TESTS = ("test", "news")


def false_alarms(runs: np.ndarray, each: int) -> float:
    """In percent, with `each` runs for a system."""
    random, called = np.random.default_rng(1), []
    for deal in range(DEALS):
        one, other = runs[random.permutation(len(runs))[: 2 * each].reshape(2, each)]
        called.append(Bootstrap({"a": one, "b": other}, deal).against("a")["b"].p_value < ALPHA)
    return 100 * np.mean(called)


def main() -> None:
    parser = parser_for(__doc__, "corpus")
    parser.add_argument("pair")
    parser.add_argument("--runs", type=int, default=12)
    options = parser.parse_args()
    pairs = {options.pair: pair_in(options.corpus, TESTS)}
    experiment(options.out, options.cores, pairs=pairs, tuning={"runs": options.runs})
    rows = []
    for name in TESTS:
        scored = load_json(options.out / f"results/work/{options.pair}/baseline/scores/{name}.json")
        rates = (false_alarms(np.array(scored["statistics"]), each) for each in (1, 3))
        rows.append([name, scored["row"]["bleu_sd"], *rates])
    show(rows, ["Set", "BLEU's deviation", "Called different, %: 1 run", "3 runs"])


if __name__ == "__main__":
    main()
