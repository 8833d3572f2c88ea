"""One system, and then the seven of Du, Way and Zydron: lexmt beside Moses with MGIZA.

    python benchmarks/whole_system.py CORPUS_DIR en-pl --moses DIR --giza DIR --out DIR --lexicon FILE...

CORPUS_DIR holds train, dev and test. Moses is handed tokenised text and the entries that lexmt
selects, and its time leaves out scoring. lexmt's includes all of that, and Snakemake too. On both
sides `api` reuses the baseline's translations. Moses takes hours; `--moses-systems N` stops it after
the first N strategies, while lexmt still runs all seven, so that the ratio is a lower bound.
"""

import argparse
import os
import re
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path

from measure import STUDY_A, Cost, experiment, pair_in, parser_for, scores, show
from moses_system import MosesStudy

from lexmt import strategies
from lexmt.experiment.logs import stage_costs
from lexmt.io.tables import load_table

STAGES = {  # and the pattern of lexmt's rules for each
    "Reading and tokenising": "read|hold_out|tokenise",
    "Cleaning": "training_pairs",
    "Language model": "language_model",
    "Alignment": "align",
    "Phrases, ready to decode with": "extract",
    "Tuning": "tune",
    "Decoding test": "decode",
    "Finishing, scoring and the report": "",
}
Costs = dict[str, Cost]  # by stage


def run_lexmt(options: argparse.Namespace, name: str, names: list[str]) -> Cost:
    pairs = {options.pair: pair_in(options.corpus, lexicon=options.lexicon)}
    return experiment(options.out / name, options.cores, pairs=pairs, strategies=names)


def run_moses(options: argparse.Namespace, lexicon: Path) -> dict[str, tuple[Costs, float]]:
    """Each strategy's own costs, and its BLEU."""
    study, systems = MosesStudy(options), {}
    for name in STUDY_A[: options.moses_systems]:
        strategy, decoded = strategies.parse(name), strategies.decoded_as(name)
        costs = {"Language model": study.language_model()} if name == strategies.BASELINE else {}
        if decoded == name:
            tables = [load_table(lexicon / f"{n}.parquet").rows() * c for n, c in strategy.appends]
            costs |= study.system(name, [entry for table in tables for entry in table])
        one_best = load_table(lexicon / "one_best.parquet").rows() * strategy.replaces_unknown
        systems[name] = costs, study.bleu(decoded, dict(one_best))
        print(name, systems[name], file=sys.stderr)
    return systems


def stage_seconds(work: Path) -> Counter[str]:
    seconds: Counter[str] = Counter()
    with chdir(work / "results"):
        for cost in stage_costs():
            stage = next(name for name, rules in STAGES.items() if re.search(rules, cost["rule"]))
            seconds[stage] += cost["seconds"]
    return seconds


def seconds_of(costs: Costs) -> float:
    return sum(cost.seconds for cost in costs.values())


def show_one(options: argparse.Namespace, theirs: Costs, their_bleu: float) -> None:
    total, jobs = run_lexmt(options, "one", []), stage_seconds(options.out / "one")
    rows = [[s, theirs[s].seconds if s in theirs else None, jobs[s]] for s in STAGES]
    rows.append(["Wall time", seconds_of(theirs), total.seconds])
    rows = [[*row, row[1] and row[1] / row[2]] for row in rows]
    rows.append(["Peak memory, GB", max(c.gigabytes for c in theirs.values()), total.gigabytes])
    rows.append(["BLEU, lower-cased", their_bleu, float(scores(options.out / "one")[0]["bleu_lc"])])
    show(rows, ["Seconds", "Moses + MGIZA", "lexmt", "Ratio"])


def show_seven(options: argparse.Namespace, theirs: dict[str, tuple[Costs, float]]) -> None:
    ours = run_lexmt(options, "seven", STUDY_A).seconds
    bleu = {row["strategy"]: float(row["bleu_lc"]) for row in scores(options.out / "seven")}
    rows = [[name, seconds_of(costs), score, bleu[name]] for name, (costs, score) in theirs.items()]
    show(rows, ["Strategy", "Moses, s", "Moses, BLEU", "lexmt, BLEU"])
    total = sum(seconds_of(costs) for costs, _ in theirs.values())
    headers = [f"Moses on {len(theirs)}, s", f"lexmt on {len(STUDY_A)}, s", "Ratio"]
    show([[total, ours, total / ours]], headers)


def main() -> None:
    parser = parser_for(__doc__, "corpus", "--moses", "--giza")
    parser.add_argument("pair")
    parser.add_argument("--lexicon", type=os.path.abspath, nargs="+", required=True)
    parser.add_argument("--moses-systems", type=int, choices=range(1, len(STUDY_A) + 1))
    options = parser.parse_args()
    run_lexmt(options, "warm-up", STUDY_A)  # compiles the kernels, and selects the entries
    theirs = run_moses(options, options.out / f"warm-up/results/work/{options.pair}/lexicon")
    show_one(options, *theirs[strategies.BASELINE])
    show_seven(options, theirs)


if __name__ == "__main__":
    main()
