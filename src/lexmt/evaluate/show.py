"""The score table, for a terminal."""

import csv
from pathlib import Path

from tabulate import tabulate

_COLUMNS = [
    "pair",
    "testset",
    "strategy",
    "bleu",
    "bleu_lc",
    "ter",
    "chrf",
    "p_value",
    "oov_tokens",
    "oov_translated",
]


def format_scores(path: Path) -> str:
    with path.open(encoding="utf-8", newline="") as stream:
        rows = [[row[name] for name in _COLUMNS] for row in csv.DictReader(stream, delimiter="\t")]
    return tabulate(rows, _COLUMNS, disable_numparse=True, colalign=["left"] * 3 + ["right"] * 7)
