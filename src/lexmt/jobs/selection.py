"""Choosing the entries that a strategy appends to the training data."""

import logging
import tempfile
from pathlib import Path
from typing import Any

import polars as pl

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences
from lexmt.engine.lm.arpa import write_arpa
from lexmt.engine.lm.estimate import estimate
from lexmt.io.tables import load_table, save_table, split_words
from lexmt.lexicon.select import entropy_difference, lowest, occurring

log = logging.getLogger(__name__)
_WORDS = ["source_words", "target_words"]


def _kept(lexicon: Path) -> pl.DataFrame:
    table = load_table(lexicon, ["source", "target", *_WORDS, "dropped_by"])
    return table.filter(pl.col("dropped_by").is_null()).drop("dropped_by")


def _save(table: pl.DataFrame, wanted: pl.Series, entries: Path) -> None:
    log.info("%s of %s entries selected", f"{wanted.sum():,}", f"{len(wanted):,}")
    save_table(table.filter(wanted), entries)


def select_all(lexicon: Path, entries: Path) -> None:
    save_table(_kept(lexicon), entries)


def select_matching(
    method: str, lexicon: Path, words: list[Path], entries: Path, threads: int
) -> None:
    table = _kept(lexicon)
    source, target = (
        occurring(table[column], store.load(Sentences, path), threads)
        for column, path in zip(_WORDS, words, strict=True)
    )
    _save(table, source & target if method == "cem" else source | target, entries)


def score_entropy(lexicon: Path, words: list[Path], scores: Path, threads: int) -> None:
    """The in-domain bigram models come from the corpus, and the general ones from the lexicon."""
    table, total = _kept(lexicon), pl.Series([0.0])
    for column, corpus in zip(_WORDS, words, strict=True):
        with tempfile.TemporaryDirectory(dir=scores.parent) as folder:
            models = [Path(folder, name) for name in ("corpus.arpa", "lexicon.arpa")]
            for text, path in zip(
                (store.load(Sentences, corpus), split_words(table[column])), models, strict=True
            ):
                with path.open("wb") as stream:
                    write_arpa(estimate(text, 2, threads), stream, threads)
            total += entropy_difference(table[column], *models)
    save_table(table.with_columns(score=total), scores)


def select_lowest(limits: dict[str, Any], scores: Path, entries: Path) -> None:
    table = load_table(scores)
    _save(table.drop("score"), lowest(table["score"], **limits), entries)
