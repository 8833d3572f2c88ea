"""The language model, the word alignment and the phrases."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences, concatenate
from lexmt.arrays.splitting import split_each
from lexmt.corpus.clean import usable
from lexmt.engine.align.aligner import align as align_words
from lexmt.engine.align.links import Bitext, Links
from lexmt.engine.lm.estimate import estimate
from lexmt.engine.phrases.index import build_index
from lexmt.errors import InputError
from lexmt.io.outputs import load_json
from lexmt.mwe.match import Expressions, Matcher, joined

log = logging.getLogger(__name__)


def _appended(entries: Sequence[Path], copies: Sequence[int]) -> list[Bitext]:
    """The entries of several selections, each as many times as any of them asks for."""
    if not entries:
        return []
    import polars as pl  # slow to load, and the baseline does without

    from lexmt.io.tables import load_table

    columns = ["source_words", "target_words"]
    tables = [
        load_table(path, columns).with_columns(copies=n)
        for path, n in zip(entries, copies, strict=True)
    ]
    table = pl.concat(tables).group_by(columns, maintain_order=True).max()
    rows = np.repeat(np.arange(len(table)), table["copies"].to_numpy())
    return [Bitext(*(split_each(table[column]).take(rows) for column in columns))]


def modelled_text(
    words: Sequence[Path], entries: Sequence[Path], copies: Sequence[int]
) -> Sentences:
    parts = [store.load(Sentences, path) for path in words]
    text = concatenate(parts + [part.target for part in _appended(entries, copies)])
    return text.take(np.flatnonzero(text.lengths))


def language_model(
    order: int,
    copies: list[int],
    words: list[Path],
    lm: Path,
    threads: int,
    entries: Sequence[Path] = (),
) -> None:
    store.save(estimate(modelled_text(words, entries, copies), order, threads), lm)


def training_pairs(
    limits: dict[str, Any],
    copies: list[int],
    words: list[Path],
    bitext: Path,
    entries: Sequence[Path] = (),
    expressions: Path | None = None,
) -> None:
    parts = [Bitext(*(store.load(Sentences, path) for path in words)), *_appended(entries, copies)]
    source, target = (concatenate(sides) for sides in zip(*parts, strict=True))
    if expressions:
        source, _ = joined(source, *Matcher(store.load(Expressions, expressions)).find(source)[:2])
    rows, dropped = usable(source.lengths, target.lengths, **limits)
    causes = ", ".join(f"{cause} {count:,}" for cause, count in dropped.items())
    if len(rows) == 0:
        raise InputError(f"No training pair is left after cleaning. Dropped: {causes}.")
    log.info("%s pairs kept; dropped: %s", f"{len(rows):,}", causes)
    store.save(Bitext(source.take(rows).compact(), target.take(rows).compact()), bitext)


def align(seed: int, bitext: Path, links: Path, threads: int, priors: Path | None = None) -> None:
    known = load_json(priors) if priors else []
    store.save(align_words(store.load(Bitext, bitext), seed, threads, known), links)


def extract(max_length: int, bitext: Path, links: Path, phrases: Path, threads: int) -> None:
    index = build_index(store.load(Bitext, bitext), store.load(Links, links), max_length, threads)
    store.save(index, phrases)
