"""The decoder beside Moses2 with a probing table, on the same model.

    python benchmarks/decoding.py DATA --moses DIR --out DIR

DATA has `moses/en-pl`: tokenised text, with Moses' alignment and weights. Both decoders are timed as
commands, less the time of a run with one line, and both read only the test set's part of the tables.
At each pop limit of Moses2, lexmt gets the narrowest search whose mean model score is at least as good.
"""

import gzip
import shutil
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean

from measure import LEXMT, measure, parser_for, quickest, show

from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.decode.moses_model import MosesModel
from lexmt.engines.builtin.plain import read_sentences
from lexmt.io.files import read_lines
from lexmt.io.outputs import load_lines, write_lines

TRAINING = ("train.en", "train.pl", "train.align")
POP_LIMITS = (400, 1000)
STEP = 25  # between the pop limits that lexmt tries


def run(work: Path, *command: object, stdin: str = "", stdout: str = "") -> None:
    measure(command, work / "log", *(work / name if name else None for name in (stdin, stdout)))


def build_model(given: Path, work: Path, programs: Path) -> None:
    work.mkdir(parents=True)
    for name in (*TRAINING, "test.en"):
        write_lines(work / name, read_lines(given / f"{name}.gz"))
    write_lines(work / "one.en", load_lines(work / "test.en")[:1])
    shutil.copy(given / "moses.ini", work)
    run(work, *LEXMT, "lm", stdin="train.pl", stdout="lm.arpa")
    run(work, *LEXMT, "extract", *TRAINING, "--out", "whole")
    filter_tables(work)
    run(work, programs / "build_binary", "lm.arpa", "lm.bin")
    options = "--num-scores 4 --num-lex-scores 6 --log-prob --input-pt both.gz --output-dir probing"
    run(work, programs / "CreateProbingPT", *options.split())
    ini = (work / "moses.ini").read_text().replace("PhraseDictionaryMemory", "ProbingPT")
    ini = ini.replace("phrase-table.gz", "probing table-limit=20").replace("lm.arpa", "lm.bin")
    (work / "probing.ini").write_text(ini.replace("path=reordering-table.gz", "property-index=0"))


def filter_tables(work: Path) -> None:
    """The rows that the test set can use, and the same as one table that has the reordering scores."""
    phrases = {
        " ".join(words[at : at + size])
        for words in map(str.split, load_lines(work / "test.en"))
        for at in range(len(words))
        for size in range(1, 8)
    }
    tables = []
    for name in ("phrase-table.gz", "reordering-table.gz"):
        rows = read_lines(work / "whole" / name)
        tables.append([row for row in rows if row.partition(" ||| ")[0] in phrases])
    rows = zip(*tables, strict=True)
    tables.append([f"{row} {{{{LexRO {turns.split(' ||| ')[2]}}}}}" for row, turns in rows])
    for name, lines in zip(("phrase-table", "reordering-table", "both"), tables, strict=True):
        with gzip.open(work / f"{name}.gz", "wt", compresslevel=1) as stream:
            stream.writelines(f"{line}\n" for line in lines)


def seconds(work: Path, *command: object) -> float:
    """The file `output` is left with the test set's translations."""
    one, whole = (
        quickest(partial(run, work, *command, stdin=name, stdout="output"))
        for name in ("one.en", "test.en")
    )
    return whole - one


def main() -> None:
    options = parser_for(__doc__, "data", "--moses").parse_args()
    work, cores, rows = options.out, options.cores, []
    if not (work / "probing.ini").exists():
        build_model(options.data / "moses/en-pl", work, options.moses / "bin")
    model = MosesModel(work / "moses.ini")
    decoder, _ = model.decoder(read_sentences(work / "test.en"), False, cores)

    def score(limit: int) -> float:
        return mean(decoder.features(decoder.decode(model.weights, Search(limit))) @ model.weights)

    for limit in POP_LIMITS:
        flags = f"-f probing.ini -search-algorithm 1 -cube-pruning-pop-limit {limit} -s {limit}"
        flags += f" -threads {cores} -output-hypo-score"
        theirs = seconds(work, options.moses / "bin/moses2", *flags.split())
        goal = mean(float(line.split()[0]) for line in load_lines(work / "output"))
        own = next(one for one in count(STEP, STEP) if score(one) >= goal or one > 2 * limit)
        flags = f"-f moses.ini --pop-limit {own} --threads {cores}"
        ours = seconds(work, *LEXMT, "decode", *flags.split())
        search = quickest(partial(decoder.decode, model.weights, Search(own)))
        scores = f"{goal:.4f}; {score(own):.4f}"
        rows.append([f"{limit}; {own}", scores, theirs, ours, theirs / ours, search])
    show(rows, ["Pop limits", "Scores", "Moses2, s", "lexmt, s", "Ratio", "Its search alone, s"])


if __name__ == "__main__":
    main()
