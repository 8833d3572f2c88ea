"""Tuning, and decoding the test sets."""

import logging
from pathlib import Path
from typing import Any

from lexmt.corpus import read as corpora
from lexmt.engine.decode.decoder import Search
from lexmt.engine.tune.tuner import Schedule
from lexmt.io.files import load_json, write_json
from lexmt.languages import parse_pair
from lexmt.progress import track
from lexmt.system.draft import Draft
from lexmt.system.model import BATCH, Model
from lexmt.system.tuning import tune_model
from lexmt.text.tokenise import TextSettings, Tokeniser

log = logging.getLogger(__name__)


def tune(
    pair: str,
    text: dict[str, Any],
    decoder: dict[str, int],
    schedule: dict[str, int],
    seed: int,
    lm: Path,
    phrases: Path,
    corpus: Path,
    tuned: Path,
    threads: int,
) -> None:
    languages, settings = parse_pair(pair), TextSettings(**text)
    model = Model(languages, settings, lm, phrases, threads)
    target = Tokeniser(languages.target, settings)
    best = tune_model(
        model, corpora.load(corpus), target, Search(**decoder), Schedule(**schedule), seed
    )
    log.info("dev BLEU %.2f after %d iterations", max(best.curve), len(best.curve) - 1)
    weights = dict(zip(model.initial_weights, best.weights.tolist(), strict=True))
    write_json(tuned, {"weights": weights, "bleu": max(best.curve), "curve": best.curve})


def decode(
    pair: str,
    text: dict[str, Any],
    decoder: dict[str, int],
    lm: Path,
    phrases: Path,
    tuned: list[Path],
    corpus: Path,
    drafts: Path,
    threads: int,
) -> None:
    """With the weights of every tuning run, since they share the look-ups."""
    model = Model(parse_pair(pair), TextSettings(**text), lm, phrases, threads)
    weights = [load_json(path)["weights"] for path in tuned]
    lines = corpora.load_side(corpus, "source")
    runs: list[list[Draft]] = [[] for _ in weights]
    firsts = range(0, len(lines), BATCH)
    for first in track(firsts, "decoding", len(firsts)):
        found = model.drafts(lines[first : first + BATCH], weights, Search(**decoder))
        for run, more in zip(runs, found, strict=True):
            run += more
    write_json(drafts, runs)
