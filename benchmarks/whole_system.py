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
from pathlib import Path

import polars as pl
from measure import (
    STUDY_A,
    Cost,
    costs,
    experiment,
    pair_in,
    parser_for,
    planned,
    result_of,
    scores,
    show,
)
from moses_system import MosesStudy

from lexmt.components import BASELINE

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


def run_moses(options: argparse.Namespace, work: Path) -> dict[str, tuple[Costs, float]]:
    """Each strategy's own costs, and its BLEU. The experiment in `work` has the entries."""
    study, found = MosesStudy(options), {}
    for system in planned(work).systems[options.pair][: options.moses_systems]:
        own = {"Language model": study.language_model()} if system.name == BASELINE else {}
        if system.name == "api":
            table = result_of(work, system.lexicon, pl.DataFrame).unique(
                "source_words", keep="first"
            )
            found[system.name] = (
                own,
                study.bleu(BASELINE, dict(table["source_words", "target"].rows())),
            )
            continue
        entries = []
        for table in (
            result_of(work, stage, pl.DataFrame) for stage in system.given("training_pairs")
        ):
            copies = table["copies"][0] if "copies" in table else 1
            entries += table["source_words", "target_words"].rows() * copies
        found[system.name] = own | study.system(system.name, entries), study.bleu(system.name, {})
        print(system.name, found[system.name], file=sys.stderr)
    return found


def stage_seconds(work: Path) -> Counter[str]:
    seconds: Counter[str] = Counter()
    for cost in costs(work):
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
    theirs = run_moses(options, options.out / "warm-up")
    show_one(options, *theirs[BASELINE])
    show_seven(options, theirs)


if __name__ == "__main__":
    main()
