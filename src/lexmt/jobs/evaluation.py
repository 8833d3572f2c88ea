"""Scoring one strategy on one test set."""

from pathlib import Path
from typing import Any

import numpy as np

from lexmt.corpus import read as corpora
from lexmt.evaluate.matches import output_of, searchable_references, share, unknown_matches
from lexmt.evaluate.metrics import Metrics
from lexmt.io.files import load_json, write_json
from lexmt.languages import parse_pair
from lexmt.system.draft import LEXICON, NAME, Draft
from lexmt.text.tokenise import TextSettings, Tokeniser


def evaluate(pair: str, text: dict[str, Any], corpus: Path, runs: Path, scores: Path) -> None:
    references, language = corpora.load(corpus).references, parse_pair(pair).target
    metrics = Metrics(references, language)
    finished = load_json(runs)
    best, drafts = finished["best"], [Draft.from_json(row) for row in finished["drafts"]]
    statistics = [metrics.statistics("bleu", lines) for lines in finished["texts"]]
    bleus = [metrics.score("bleu", run) for run in statistics]
    others = ("ter", "chrf", "bleu_lc")
    unknown = [pieces for draft in drafts for pieces in draft.unknown_pieces()]
    wanted = searchable_references(references, Tokeniser(language, TextSettings(**text)))
    row = {
        "bleu": bleus[best],
        **{
            name: metrics.score(name, metrics.statistics(name, finished["texts"][best]))
            for name in others
        },
        "bleu_mean": np.mean(bleus),
        "bleu_sd": np.std(bleus, ddof=1) if len(bleus) > 1 else 0.0,
        "oov_tokens": len(unknown),
        "oov_translated": sum(
            any(p.origin in (LEXICON, NAME) for p in pieces) for pieces in unknown
        ),
        "oov_match": share(unknown_matches(drafts, wanted, language)),
    }
    counts = np.array(statistics, int).tolist()
    write_json(
        scores,
        {
            "row": row,
            "statistics": counts,
            "outputs": [output_of(draft.pieces, language) for draft in drafts],
            "signatures": metrics.signatures(),
        },
    )
