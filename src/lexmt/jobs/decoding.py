"""Tuning, and decoding the test sets."""

import logging
from pathlib import Path
from typing import Any

from lexmt.corpus import read as corpora
from lexmt.engine.decode.decoder import Search
from lexmt.engine.tune.tuner import Schedule
from lexmt.io.outputs import load_json, write_json
from lexmt.progress import track
from lexmt.system.draft import Draft
from lexmt.system.model import BATCH, Model, Weights
from lexmt.system.tuning import Tuner
from lexmt.text.tokenise import tokenisers

log = logging.getLogger(__name__)


def tune(
    pair: str,
    text: dict[str, Any],
    decoder: dict[str, int],
    schedule: dict[str, int],
    seed: int,
    corpus: Path,
    tuned: Path,
    threads: int,
    **parts: Path,
) -> None:
    model = Model(tokenisers(pair, text), parts, threads)
    tuner = Tuner(model, Search(**decoder), Schedule(**schedule), seed)
    save_tuned(*tuner.tune(corpora.load(corpus)), tuned)


def save_tuned(weights: Weights, curve: list[float], path: Path) -> None:
    log.info("dev BLEU %.2f after %d iterations", max(curve), len(curve) - 1)
    write_json(path, {"weights": weights, "bleu": max(curve), "curve": curve})


def decode(
    pair: str,
    text: dict[str, Any],
    decoder: dict[str, int],
    tuned: list[Path],
    corpus: Path,
    shard: list[int],
    drafts: Path,
    threads: int,
    **parts: Path,
) -> None:
    """With the weights of every tuning run, since they share the look-ups."""
    model = Model(tokenisers(pair, text), parts, threads)
    weights = [load_json(path)["weights"] for path in tuned]
    lines = corpora.load_shard(corpus, *shard)
    runs: list[list[Draft]] = [[] for _ in weights]
    firsts = range(0, len(lines), BATCH)
    for first in track(firsts, "decoding", len(firsts)):
        found = model.drafts(lines[first : first + BATCH], weights, Search(**decoder))
        for run, more in zip(runs, found, strict=True):
            run += more
    write_json(drafts, runs)
