"""One system, from text to scores: lexmt beside Moses with MGIZA, stage by stage.

    python benchmarks/whole_system.py CORPUS_DIR en-pl --moses DIR --giza DIR --out DIR --lexicon FILE...

CORPUS_DIR holds train, dev and test. Moses is run by its own scripts, with their default alignment
schedule, batch MIRA for 10 iterations, and cube pruning at pop limit 1000. Its time leaves out
tokenising and scoring; lexmt's includes them, and Snakemake too.
"""

import argparse
import os
import re
from collections import Counter
from contextlib import chdir
from pathlib import Path

from measure import Cost, experiment, measure, pair_in, parser_for, scores, show
from sacrebleu.metrics import BLEU
from sacremoses import MosesDetokenizer, MosesTokenizer

from lexmt.corpus.locate import versions
from lexmt.experiment.logs import stage_costs
from lexmt.io.files import read_lines
from lexmt.io.outputs import load_lines, write_lines

STAGES = {  # and the pattern of lexmt's rules for each
    "Reading and tokenising": "read|hold_out|tokenise",
    "Cleaning and language model": "training_pairs|language_model",
    "Alignment": "align",
    "Phrases, ready to decode with": "extract",
    "Tuning": "tune",
    "Decoding test": "decode",
    "Finishing, scoring and the report": "",
}
STUDY_A = ["baseline", "dtd-1", "dtd-10", "cem", "uem", "ced", "api"]


def run_moses(options: argparse.Namespace) -> tuple[dict[str, Cost], float]:
    work, cores = options.out / "moses", options.cores
    work.mkdir(parents=True)
    source, target = options.pair.split("-")
    for language in (source, target):
        tokenise = MosesTokenizer(language).tokenize
        for part in ("train", "dev", "test"):
            lines = read_lines(versions(options.corpus / part, language)[0])
            write_lines(
                work / f"{part}.{language}", (tokenise(x, return_str=True).lower() for x in lines)
            )
    programs, scripts = options.moses / "bin", options.moses / "scripts/training"
    search = f"-threads {cores} -search-algorithm 1 -cube-pruning-pop-limit 1000 -s 1000 -v 0"
    steps = f"-corpus {work}/clean -f {source} -e {target} -alignment grow-diag-final-and -cores {cores}"
    steps += f" -reordering msd-bidirectional-fe -mgiza -mgiza-cpus {cores} -parallel"
    train = [scripts / "train-model.perl", *steps.split(), "-root-dir", work]
    train += ["-lm", f"0:5:{work / 'lm.bin'}:8", "-external-bin-dir", options.giza]
    tune = [scripts / "mert-moses.pl", work / f"dev.{source}", work / f"dev.{target}"]
    tune += [programs / "moses", work / "dev/moses.ini", "--mertdir", programs, "--batch-mira"]
    tune += ["--return-best-dev", "--no-filter-phrase-table", "--maximum-iterations", 10]
    tune += ["--decoder-flags", search]
    narrow, ini = scripts / "filter-model-given-input.pl", work / "model/moses.ini"
    filters = [[narrow, work / part, ini, work / f"{part}.{source}"] for part in ("dev", "test")]
    lmplz = [programs / "lmplz", *f"-o 5 -S 4G -T . --text train.{target} --arpa lm".split()]
    commands = {
        "Cleaning and language model": [
            [scripts / "clean-corpus-n.perl", "train", source, target, "clean", 1, 80],
            lmplz,
            [programs / "build_binary", "lm", "lm.bin"],
        ],
        "Alignment": [[*train, "-last-step", 3]],
        "Phrases, ready to decode with": [[*train, "-first-step", 4], *filters],
        "Tuning": [tune],
    }
    costs = {}
    for stage, steps in commands.items():
        seconds, gigabytes = zip(*(measure(step, work / "log") for step in steps), strict=True)
        costs[stage] = Cost(sum(seconds), max(gigabytes))
    untuned, tuned = (
        (work / name / "moses.ini").read_text().split("[weight]") for name in ("test", "mert-work")
    )
    (work / "tuned.ini").write_text(f"{untuned[0]}[weight]{tuned[1]}")
    decode = [programs / "moses", "-f", "tuned.ini", *search.split()]
    costs["Decoding test"] = measure(decode, work / "log", work / f"test.{source}", work / "output")
    join = MosesDetokenizer(target).detokenize
    output = [join(line.split()) for line in load_lines(work / "output")]
    reference = list(read_lines(versions(options.corpus / "test", target)[0]))
    return costs, BLEU(lowercase=True).corpus_score(output, [reference]).score


def run_lexmt(options: argparse.Namespace, name: str, strategies: list[str]) -> Cost:
    pairs = {options.pair: pair_in(options.corpus, lexicon=options.lexicon)}
    return experiment(options.out / name, options.cores, pairs=pairs, strategies=strategies)


def stage_seconds(work: Path) -> Counter[str]:
    seconds: Counter[str] = Counter()
    with chdir(work / "results"):
        for cost in stage_costs():
            stage = next(name for name, rules in STAGES.items() if re.search(rules, cost["rule"]))
            seconds[stage] += cost["seconds"]
    return seconds


def main() -> None:
    parser = parser_for(__doc__, "corpus", "--moses", "--giza")
    parser.add_argument("pair")
    parser.add_argument("--lexicon", type=os.path.abspath, nargs="+", required=True)
    options = parser.parse_args()
    run_lexmt(options, "warm-up", ["uem", "ced"])  # compiles the kernels
    total, seven = run_lexmt(options, "one", []), run_lexmt(options, "seven", STUDY_A)
    jobs, (theirs, their_bleu) = stage_seconds(options.out / "one"), run_moses(options)
    their_total = sum(cost.seconds for cost in theirs.values())
    rows = [[s, theirs[s].seconds if s in theirs else None, jobs[s]] for s in STAGES]
    rows.append(["Wall time", their_total, total.seconds])
    # Not run: five more systems, each with at least the baseline's work, less its language model.
    least = 6 * their_total - 5 * theirs["Cleaning and language model"].seconds
    rows.append(["Study A (Moses: a lower bound)", least, seven.seconds])
    rows = [[*row, row[1] and row[1] / row[2]] for row in rows]
    rows.append(["Peak memory, GB", max(c.gigabytes for c in theirs.values()), total.gigabytes])
    rows.append(["BLEU, lower-cased", their_bleu, float(scores(options.out / "one")[0]["bleu_lc"])])
    show(rows, ["Seconds", "Moses + MGIZA", "lexmt", "Ratio"])


if __name__ == "__main__":
    main()
