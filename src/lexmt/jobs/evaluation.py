"""Scoring one strategy on one test set."""

from pathlib import Path
from typing import Any

import numpy as np

from lexmt.corpus import read as corpora
from lexmt.evaluate.matches import output_of, searchable_references, share, unknown_matches
from lexmt.evaluate.metrics import Metrics
from lexmt.io.files import load_json, write_json
from lexmt.system.draft import LEXICON, NAME, Draft
from lexmt.text.arabic import rejoined
from lexmt.text.tokenise import tokenisers


def evaluate(pair: str, text: dict[str, Any], corpus: Path, runs: Path, scores: Path) -> None:
    target, finished = tokenisers(pair, text).target, load_json(runs)
    references = [list(map(rejoined, lines)) for lines in corpora.load(corpus).references]
    metrics = Metrics(references, target.language)
    statistics = [metrics.statistics("bleu", lines) for lines in finished["texts"]]
    bleus, best = [metrics.score("bleu", run) for run in statistics], finished["best"]
    sentences = {"bleu": statistics[best]}
    sentences |= {
        name: metrics.statistics(name, finished["texts"][best])
        for name in ("ter", "chrf", "bleu_lc")
    }
    drafts = [Draft.from_json(row) for row in finished["drafts"]]
    unknown = [
        {piece.origin for piece in pieces} for draft in drafts for pieces in draft.unknown_pieces()
    ]
    wanted = searchable_references(references, target)
    row = {name: metrics.score(name, counts) for name, counts in sentences.items()} | {
        "bleu_mean": np.mean(bleus),
        "bleu_sd": np.std(bleus, ddof=1) if len(bleus) > 1 else 0.0,
        "oov_tokens": len(unknown),
        "oov_translated": sum(bool(origins & {LEXICON, NAME}) for origins in unknown),
        "oov_match": share(unknown_matches(drafts, wanted, target.language)),
    }
    details = {
        "statistics": np.array(statistics, int).tolist(),  # of BLEU, for each run and sentence
        "sentences": {
            name: sentences[name].tolist() for name in ("bleu", "ter")
        },  # of the best run
        "outputs": [output_of(draft.pieces, target.language) for draft in drafts],
    }
    write_json(scores, {"row": row, "signatures": metrics.signatures(), **details})
