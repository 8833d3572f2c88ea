"""One system on a corpus, and on a generated one that is several times as large.

    python benchmarks/corpus_scale.py CORPUS_DIR en-pl --out DIR [--times 10]

Each copy of the corpus respells a random share of each side's rarer words, and swaps two words in
most lines, so that the vocabulary and the n-grams keep growing.
"""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from measure import costs, experiment, pair_in, parser_for, show

from lexmt.corpus.locate import versions
from lexmt.io.files import read_lines
from lexmt.io.outputs import write_lines

COMMON = 500  # words that every copy keeps
RESPELT = 0.3  # of the others


def copies(lines: list[list[str]], times: int) -> Iterator[str]:
    rng, counts = random.Random(len(lines[0])), Counter(word for line in lines for word in line)
    rare = [word for word, _ in counts.most_common()[COMMON:] if word.isalpha()]
    yield from map(" ".join, lines)
    for _ in range(times - 1):
        chosen = rng.sample(rare, int(RESPELT * len(rare)))
        new = {
            word: word[0] + "".join(rng.choices("aeiouklmnprst", k=2)) + word[1:] for word in chosen
        }
        for line in lines:
            words = [new.get(word, word) for word in line]
            at = rng.randrange(len(words) + 1)
            words[at : at + 2] = words[at : at + 2][::-1]
            yield " ".join(words)


def main() -> None:
    parser = parser_for(__doc__, "corpus")
    parser.add_argument("pair")
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    options.out.mkdir(parents=True)
    for language in options.pair.split("-"):
        lines = list(map(str.split, read_lines(versions(options.corpus / "train", language)[0])))
        write_lines(options.out / f"train.{language}", copies(lines, options.times))
    small, rows = pair_in(options.corpus), []
    for name, pair in {
        "warm": small,
        "small": small,
        "large": small | {"train": options.out / "train"},
    }.items():
        cost = experiment(options.out / name, options.cores, pairs={options.pair: pair})
        with chdir(options.out / name / "results"):
            _, *sizes = (line.split("\t")[3:] for line in read_lines(Path("tables/data.tsv")))
            files = {file.stat().st_ino: file.stat().st_size for file in Path().rglob("*")}
        rows.append([name, *map(int, sizes[0]), *cost, sum(files.values()) / 1e9])
    show(
        rows[1:],
        ["Corpus", "Pairs", "Source words", "Distinct", "Seconds", "Memory, GB", "Disk, GB"],
    )
    show(costs(options.out / "large"))


if __name__ == "__main__":
    main()
