"""Choosing the entries that a strategy appends to the training data."""

import logging
from pathlib import Path
from typing import Any

import polars as pl

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences
from lexmt.io.tables import load_table, save_table
from lexmt.lexicon.denoise import kept
from lexmt.lexicon.select import lowest
from lexmt.system.selection import SIDES_NEEDED, WORDS, entropy_scores, matching_sides

log = logging.getLogger(__name__)


def _kept(lexicon: Path) -> pl.DataFrame:
    return kept(load_table(lexicon, [*WORDS, "dropped_by"])).select(WORDS)


def _save(table: pl.DataFrame, wanted: pl.Series, entries: Path) -> None:
    log.info("%s of %s entries selected", f"{wanted.sum():,}", f"{len(wanted):,}")
    save_table(table.filter(wanted), entries)


def select_all(lexicon: Path, entries: Path) -> None:
    save_table(_kept(lexicon), entries)


def match_corpus(lexicon: Path, words: list[Path], matches: Path, threads: int) -> None:
    table, corpus = _kept(lexicon), [store.load(Sentences, path) for path in words]
    save_table(table.with_columns(sides=matching_sides(table, corpus, threads)), matches)


def select_matching(method: str, matches: Path, entries: Path) -> None:
    table = load_table(matches)
    _save(table.drop("sides"), table["sides"] >= SIDES_NEEDED[method], entries)


def score_entropy(lexicon: Path, words: list[Path], scores: Path, threads: int) -> None:
    table, corpus = _kept(lexicon), [store.load(Sentences, path) for path in words]
    save_table(table.with_columns(score=entropy_scores(table, corpus, threads)), scores)


def select_lowest(limits: dict[str, Any], scores: Path, entries: Path) -> None:
    table = load_table(scores)
    _save(table.drop("score"), lowest(table["score"], **limits), entries)
