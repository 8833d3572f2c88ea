"""One system with default settings on generated corpora, up to the size of Carpuat and Diab's.

    python benchmarks/corpus_scale.py CORPUS_DIR en-pl --out DIR [--pairs 250000 2500000]

Each pair joins random lines of the corpus, to 30 source words on average. Each pass over the corpus
respells a share of each side's rarer words, and swaps two words in most lines, so that the vocabulary
and the n-grams keep growing.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from measure import costs, experiment, pair_in, parser_for, show

from lexmt.corpus.locate import versions
from lexmt.io.files import read_lines
from lexmt.io.outputs import write_lines

COMMON = 500  # words that every copy keeps
RESPELT = 0.3  # of the others
WORDS = 30


def joined_rows(lines: list[list[str]], seed: int) -> Iterator[list[int]]:
    """One pass over the source side, in groups of lines."""
    rows, group, owed = list(range(len(lines))), [], WORDS
    random.Random(seed).shuffle(rows)
    for row in (row for row in rows if len(lines[row]) <= 2 * WORDS - 10):
        group.append(row)
        owed -= len(lines[row])
        if owed < WORDS / 4:
            yield group
            group, owed = [], owed + WORDS


def generated(lines: list[list[str]], sources: list[list[str]]) -> Iterator[str]:
    rng, counts = random.Random(len(lines[0])), Counter(word for line in lines for word in line)
    rare = [word for word, _ in counts.most_common()[COMMON:] if word.isalpha()]
    new: dict[str, str] = {}
    for seed in count():
        for rows in joined_rows(sources, seed):
            words = [new.get(word, word) for row in rows for word in lines[row]]
            at = rng.randrange(len(words) + 1)
            words[at : at + 2] = words[at : at + 2][::-1]
            yield " ".join(words)
        chosen = rng.sample(rare, int(RESPELT * len(rare)))
        new = {w: w[0] + "".join(rng.choices("aeiouklmnprst", k=2)) + w[1:] for w in chosen}


def write_corpus(corpus: Path, pair: str, pairs: int, work: Path) -> None:
    work.mkdir(parents=True)
    paths = {code: versions(corpus / "train", code)[0] for code in pair.split("-")}
    sides = {code: list(map(str.split, read_lines(path))) for code, path in paths.items()}
    for code, lines in sides.items():
        made = generated(lines, sides[pair.split("-")[0]])
        write_lines(work / f"train.{code}", islice(made, pairs))


def main() -> None:
    parser = parser_for(__doc__, "corpus")
    parser.add_argument("pair")
    parser.add_argument("--pairs", type=int, nargs="+", default=[250_000, 2_500_000])
    options, rows = parser.parse_args(), []
    for pairs in options.pairs:
        work = options.out / str(pairs)
        write_corpus(options.corpus, options.pair, pairs, work)
        settings = pair_in(options.corpus) | {"train": work / "train"}
        cost = experiment(work, options.cores, pairs={options.pair: settings}, tuning={})
        _, sizes, *_ = (row.split("\t")[3:] for row in read_lines(work / "results/tables/data.tsv"))
        files = {file.stat().st_ino: file.stat().st_size for file in (work / "results").rglob("*")}
        rows.append([*map(int, sizes), *cost, sum(files.values()) / 1e9])
        show(costs(work))
    show(rows, ["Pairs", "Source tokens", "Distinct", "Seconds", "Memory, GB", "Disk, GB"])


if __name__ == "__main__":
    main()
