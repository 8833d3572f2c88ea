"""The stages that Moses runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lexmt.arrays import store
from lexmt.corpus import read as corpora
from lexmt.engine.align.links import Bitext, Links
from lexmt.engine.decode.decoder import Search
from lexmt.engine.phrases.tables_out import NAMES
from lexmt.engine.tune.tuner import Schedule
from lexmt.io.outputs import load_json, scratch_beside, write_json
from lexmt.jobs.decoding import save_tuned
from lexmt.jobs.training import modelled_text
from lexmt.moses import training
from lexmt.moses.decoding import Task
from lexmt.system.model import Model
from lexmt.text.tokenise import tokenisers

LMPLZ_MEMORY = 1000  # MB; it sorts on disk what does not fit


def language_model(
    order: int,
    copies: list[int],
    moses: dict[str, Any],
    words: list[Path],
    lm: Path,
    entries: Sequence[Path] = (),
) -> None:
    text = modelled_text(words, entries, copies)
    with scratch_beside(lm) as work:
        training.language_model(text, order, Path(moses["root"]), LMPLZ_MEMORY, work).rename(lm)


def extract(
    max_length: int, moses: dict[str, Any], bitext: Path, links: Path, tables: Path, threads: int
) -> None:
    aligned = store.load(Bitext, bitext), store.load(Links, links)
    tables.mkdir()
    with scratch_beside(tables) as work:
        made = training.tables(*aligned, max_length, Path(moses["root"]), threads, work)
        for name, path in zip(NAMES, made, strict=True):
            path.rename(tables / name)


def tune(
    pair: str,
    text: dict[str, Any],
    decoder: dict[str, int],
    schedule: dict[str, int],
    seed: int,
    moses: dict[str, Any],
    tables: Path,
    binary_lm: Path,
    corpus: Path,
    tuned: Path,
    threads: int,
    **parts: Path,
) -> None:
    model, dev = Model(tokenisers(pair, text), parts, threads), corpora.load(corpus)
    with scratch_beside(tuned) as work:
        task = Task(
            model, dev.source, tables, binary_lm, moses, Search(**decoder), work, tuning=True
        )
        weights, curve = task.tune(dev, Schedule(**schedule), seed)
    save_tuned({"familiar": weights}, curve, tuned)


def decode(
    pair: str,
    text: dict[str, Any],
    decoder: dict[str, int],
    moses: dict[str, Any],
    tables: Path,
    binary_lm: Path,
    tuned: list[Path],
    corpus: Path,
    shard: list[int],
    drafts: Path,
    threads: int,
    **parts: Path,
) -> None:
    model = Model(tokenisers(pair, text), parts, threads)
    lines = corpora.load_shard(corpus, *shard)
    with scratch_beside(drafts) as work:
        task = Task(model, lines, tables, binary_lm, moses, Search(**decoder), work)
        write_json(drafts, [task.drafts(load_json(path)["weights"]["familiar"]) for path in tuned])
