"""One system with one tuning run: lexmt beside Moses with MGIZA.

    python benchmarks/whole_system.py CORPUS_DIR en-pl --moses DIR --giza DIR --out DIR

CORPUS_DIR holds train, dev and test. Moses is handed tokenised text, and its time leaves out scoring.
lexmt's includes both, and Snakemake too.
"""

import re
from collections import Counter
from pathlib import Path

from measure import costs, experiment, pair_in, parser_for, scores, show
from moses_system import MosesSystem

STAGES = {  # and the pattern of lexmt's rules for each
    "Reading and tokenising": "read|hold_out|tokenise",
    "Cleaning": "training_pairs",
    "Language models": "language_model|component",
    "Alignment": "align",
    "Phrases, ready to decode with": "extract",
    "Tuning": "tune",
    "Decoding test": "decode",
    "Casing, the memory, scoring and the report": "",
}


def stage_seconds(work: Path) -> Counter[str]:
    seconds: Counter[str] = Counter()
    for cost in costs(work):
        stage = next(name for name, rules in STAGES.items() if re.search(rules, cost["rule"]))
        seconds[stage] += cost["seconds"]
    return seconds


def main() -> None:
    parser = parser_for(__doc__, "corpus", "--moses", "--giza")
    parser.add_argument("pair")
    options = parser.parse_args()
    moses, work = MosesSystem(options), options.out / "lexmt"
    theirs = moses.build()
    for folder in (options.out / "warm-up", work):  # the first compiles the kernels
        ours = experiment(folder, options.cores, pairs={options.pair: pair_in(options.corpus)})
    jobs = stage_seconds(work)
    rows = [[s, theirs[s].seconds if s in theirs else None, jobs[s]] for s in STAGES]
    rows.append(["Wall time", sum(cost.seconds for cost in theirs.values()), ours.seconds])
    rows = [[*row, row[1] and row[1] / row[2]] for row in rows]
    rows.append(["Peak memory, GB", max(c.gigabytes for c in theirs.values()), ours.gigabytes])
    rows.append(["BLEU, lower-cased", moses.bleu(), float(scores(work)[0]["bleu_lc"])])
    show(rows, ["Seconds", "Moses + MGIZA", "lexmt", "Ratio"])


if __name__ == "__main__":
    main()
