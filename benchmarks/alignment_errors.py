"""The aligner's error rates.

    python benchmarks/alignment_errors.py DATA_DIR

DATA_DIR holds `alignments` (XL-WA, and awesome-align's zhen) and `corpora/en-zh`.
"""

import sys
from itertools import islice
from pathlib import Path

from lexmt.arrays.sentences import encode
from lexmt.engines.builtin.align.aligner import align
from lexmt.engines.builtin.align.links import Bitext, format_links
from lexmt.io.files import read_lines
from lexmt.text.tokenise import folded, tokenisers

Link = tuple[int, int]


def parse(links: str, first: int = 0) -> set[Link]:
    numbers = [int(number) - first for number in links.replace("p", " ").replace("-", " ").split()]
    return set(zip(numbers[::2], numbers[1::2], strict=True))


def error_rate(pairs: list[list[list[str]]], gold: list[str], first: int = 0) -> float:
    """`gold` is for the first of the pairs. A link is sure, or possible if written with a p."""
    found = format_links(align(Bitext(*map(encode, zip(*pairs, strict=True))), threads=2))
    right = total = 0
    for ours, theirs in zip(map(parse, found), gold, strict=False):
        sure = parse(" ".join(link for link in theirs.split() if "-" in link), first)
        right += len(ours & sure) + len(ours & parse(theirs, first))
        total += len(ours) + len(sure)
    return 1 - right / total


def alignment(data: Path) -> None:
    for language in ("es", "et"):
        test, train = (
            [
                line.lower().split("\t")
                for line in read_lines(data / f"alignments/xl-wa/{language}/{part}.tsv")
            ]
            for part in ("test", "train")
        )
        pairs = [[row[0].split(), row[1].split()] for row in test + train]
        print(f"AER en-{language}: {error_rate(pairs, [row[2] for row in test]):.3f}")
    texts, links = (
        read_lines(data / f"alignments/awesome-align/zhen.{end}") for end in ("src-tgt", "gold")
    )
    rows = [
        ([s.split() for s in text.lower().split("|||")], gold)
        for text, gold in zip(texts, links, strict=True)
    ]
    pairs, gold = map(list, zip(*(row for row in rows if max(map(len, row[0])) <= 80), strict=True))
    more = (
        islice(read_lines(data / f"corpora/en-zh/train.{t.language}.gz"), 30_000)
        for t in tokenisers("zh-en", {})
    )
    sides = (
        folded(tokenise(lines)).words()
        for tokenise, lines in zip(tokenisers("zh-en", {}), more, strict=True)
    )
    print(f"AER zh-en: {error_rate([*pairs, *zip(*sides, strict=True)], gold, first=1):.3f}")


if __name__ == "__main__":
    alignment(Path(sys.argv[1]))
