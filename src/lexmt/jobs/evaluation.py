"""Scoring one strategy on one test set."""

from pathlib import Path

import numpy as np

from lexmt.corpus import read as corpora
from lexmt.evaluate.metrics import Metrics
from lexmt.io.files import load_json, write_json
from lexmt.languages import parse_pair
from lexmt.system.draft import Draft


def evaluate(pair: str, corpus: Path, runs: Path, scores: Path) -> None:
    metrics = Metrics(corpora.load(corpus).references, parse_pair(pair).target)
    finished = load_json(runs)
    best, drafts = finished["best"], [Draft.from_json(row) for row in finished["drafts"]]
    statistics = [metrics.statistics("bleu", text) for text in finished["texts"]]
    bleus = [metrics.score("bleu", run) for run in statistics]
    others = ("ter", "chrf", "bleu_lc")
    row = {
        "bleu": bleus[best],
        **{
            name: metrics.score(name, metrics.statistics(name, finished["texts"][best]))
            for name in others
        },
        "bleu_mean": np.mean(bleus),
        "bleu_sd": np.std(bleus, ddof=1) if len(bleus) > 1 else 0.0,
        "oov_tokens": sum(len(draft.unknown) for draft in drafts),
        "oov_translated": sum(draft.translated_unknown() for draft in drafts),
    }
    counts = np.array(statistics, int).tolist()
    write_json(scores, {"row": row, "statistics": counts, "signatures": metrics.signatures()})
