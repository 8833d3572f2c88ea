"""The tables of the multiword strategies."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from lexmt.arrays import store
from lexmt.corpus.read import load_side
from lexmt.evaluate import expressions as analysis
from lexmt.io.files import load_json, write_table
from lexmt.mwe.match import Expressions, Matcher
from lexmt.strategies import BASELINE
from lexmt.text.tokenise import folded, tokenisers


def tabulate_expressions(
    pair: str,
    text: dict[str, Any],
    strategies: list[str],
    testsets: list[str],
    lexicons: list[Path],
    corpora: list[Path],
    scores: list[Path],
    tables: Path,
) -> None:
    """`scores` go by test set, then by strategy."""
    matchers = {path.name: Matcher(store.load(Expressions, path)) for path in lexicons}
    rows: dict[str, list[analysis.Row]] = defaultdict(list)
    scored = map(load_json, scores)
    for testset, corpus in zip(testsets, corpora, strict=True):
        source = folded(tokenisers(pair, text).source(load_side(corpus, "source")))
        matches = {name: matcher.find(source) for name, matcher in matchers.items()}
        names = {
            n: [matchers[n].lexicon.names[entry] for entry in m.entries] for n, m in matches.items()
        }
        systems = {
            s: {k: np.array(v) for k, v in next(scored)["sentences"].items()} for s in strategies
        }
        found = {
            "counts": analysis.counts(names),
            "overlap": analysis.overlaps(names),
            "scores": [],
        }
        for name, matcher in matchers.items():
            subset = analysis.subset_scores(systems, matcher.count(source) > 0)
            found["scores"] += [{"lexicon": name, **row} for row in subset]
        if {"mwe-static", "mwe-dynamic"} <= set(systems):
            static, dynamic = (
                analysis.effects(systems[s], systems[BASELINE])
                for s in ("mwe-static", "mwe-dynamic")
            )
            found["effects"] = analysis.cross_table(static, dynamic)
        for name, more in found.items():
            rows[name] += [{"testset": testset, **row} for row in more]
    tables.mkdir()
    for name in filter(rows.get, rows):
        write_table(tables / f"{name}.tsv", rows[name])
