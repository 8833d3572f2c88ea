"""One system, from text to scores: lexmt beside Moses with MGIZA, stage by stage.

    python benchmarks/whole_system.py CORPUS_DIR en-pl --moses DIR --giza DIR --out DIR

CORPUS_DIR holds train, dev and test. Moses is run by its own scripts, with their default alignment
schedule, batch MIRA for 10 iterations, and cube pruning at pop limit 1000. Its time leaves out
tokenising and scoring; lexmt's includes them, and Snakemake too.
"""

import argparse
import csv
import json
import re
from collections import Counter
from pathlib import Path

from measure import LEXMT, Cost, measure
from sacrebleu.metrics import BLEU
from sacremoses import MosesDetokenizer, MosesTokenizer
from tabulate import tabulate

from lexmt.corpus.locate import versions
from lexmt.io.files import load_lines, read_lines, write_lines

STAGES = {  # and the pattern of lexmt's job logs for each
    "Reading and tokenising": r"read/|tokenise/",
    "Cleaning and language model": r"/(pairs|lm)\.",
    "Alignment": r"/align\.",
    "Phrases, ready to decode with": r"/extract\.",
    "Tuning": r"/tune\.",
    "Decoding test": r"/decode\.",
    "Finishing and scoring": r"/(finish|evaluate|package|scores)\.",
}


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
    train = [
        scripts / "train-model.perl",
        "-root-dir",
        work,
        "-corpus",
        work / "clean",
        "-f",
        source,
    ]
    train += [
        "-e",
        target,
        "-alignment",
        "grow-diag-final-and",
        "-reordering",
        "msd-bidirectional-fe",
    ]
    train += ["-lm", f"0:5:{work / 'lm.bin'}:8", "-external-bin-dir", options.giza, "-cores", cores]
    train += ["-mgiza", "-mgiza-cpus", cores, "-parallel"]
    tune = [
        scripts / "mert-moses.pl",
        work / f"dev.{source}",
        work / f"dev.{target}",
        programs / "moses",
    ]
    tune += [work / "dev/moses.ini", "--mertdir", programs, "--batch-mira", "--return-best-dev"]
    tune += ["--no-filter-phrase-table", "--maximum-iterations", 10, "--decoder-flags", search]
    filters = [
        [
            scripts / "filter-model-given-input.pl",
            work / part,
            work / ini,
            work / f"{part}.{source}",
        ]
        for part, ini in (("dev", "model/moses.ini"), ("test", "model/moses.ini"))
    ]
    lmplz = [
        programs / "lmplz",
        "-o",
        5,
        "-S",
        "4G",
        "-T",
        work,
        "--text",
        f"train.{target}",
        "--arpa",
        "lm",
    ]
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


def run_lexmt(options: argparse.Namespace, name: str) -> tuple[Cost, Counter[str], float]:
    work = options.out / name
    work.mkdir(parents=True)
    data = {part: str(options.corpus / part) for part in ("train", "dev", "test")}
    (work / "config.yaml").write_text(
        json.dumps({"pairs": {options.pair: data}, "tuning": {"runs": 1}})
    )
    cost = measure([*LEXMT, "run", "config.yaml", "--cores", options.cores], work / "log")
    jobs: Counter[str] = Counter()
    for log in (work / "results/logs").rglob("*.log"):
        stage = next(
            stage
            for stage, pattern in STAGES.items()
            if re.search(pattern, str(log.relative_to(work)))
        )
        jobs[stage] += float(re.findall(r"done in (\S+) s", log.read_text())[-1])
    with (work / "results/scores.tsv").open() as scores:
        return cost, jobs, float(next(csv.DictReader(scores, delimiter="\t"))["bleu_lc"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=lambda text: Path(text).absolute())
    parser.add_argument("pair")
    for name in ("--moses", "--giza", "--out"):
        parser.add_argument(name, type=lambda text: Path(text).absolute(), required=True)
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    run_lexmt(options, "warm-up")  # compiles the kernels
    total, jobs, bleu = run_lexmt(options, "lexmt")
    theirs, their_bleu = run_moses(options)
    rows = [[s, theirs[s].seconds if s in theirs else None, jobs[s]] for s in STAGES]
    rows.append(["Wall time", sum(cost.seconds for cost in theirs.values()), total.seconds])
    rows = [[*row, row[1] and row[1] / row[2]] for row in rows]
    rows.append(
        ["Peak memory, GB", max(cost.gigabytes for cost in theirs.values()), total.gigabytes]
    )
    rows.append(["BLEU, lower-cased", their_bleu, bleu])
    print(tabulate(rows, ["Seconds", "Moses + MGIZA", "lexmt", "Ratio"], "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
