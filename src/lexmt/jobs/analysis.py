"""The tables of the multiword strategies, and where their expressions are."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences, encode
from lexmt.corpus.read import load_side
from lexmt.evaluate import expressions as analysis
from lexmt.io.outputs import load_json, write_json
from lexmt.mwe.match import Expressions, Matcher
from lexmt.strategies import BASELINE
from lexmt.text.offsets import character_spans


def analyse_expressions(
    strategies: list[str],
    testsets: list[str],
    lexicons: list[Path],
    corpora: list[Path],
    tokens: list[Path],
    scores: list[Path],
    facts: Path,
) -> None:
    """`scores` go by test set, then by strategy."""
    matchers = {path.name: Matcher(store.load(Expressions, path)) for path in lexicons}
    tables: dict[str, list[analysis.Row]] = defaultdict(list)
    scored, spans = map(load_json, scores), {}
    for testset, corpus, test in zip(testsets, corpora, map(load_json, tokens), strict=True):
        source = encode(test["source"])
        systems = {
            s: {k: np.array(v) for k, v in next(scored)["sentences"].items()} for s in strategies
        }
        for name, rows in _tables(source, matchers, systems).items():
            tables[name] += [{"testset": testset, **row} for row in rows]
        found = _spans(source, [one for name, one in matchers.items() if name != "ngrams"])
        spans[testset] = list(
            map(character_spans, load_side(corpus, "source"), test["cased"], found)
        )
    write_json(facts, {"tables": tables, "spans": spans})


def _tables(
    source: Sentences, matchers: dict[str, Matcher], systems: dict[str, dict[str, np.ndarray]]
) -> dict[str, list[analysis.Row]]:
    names = {
        name: [matcher.lexicon.names[entry] for entry in matcher.find(source).entries]
        for name, matcher in matchers.items()
    }
    found = {"counts": analysis.counts(names), "overlap": analysis.overlaps(names)}
    found["scores"] = [
        {"lexicon": name, **row}
        for name, matcher in matchers.items()
        for row in analysis.subset_scores(systems, matcher.count(source) > 0)
    ]
    if set(methods := ("mwe-static", "mwe-dynamic")) <= set(systems):
        static, dynamic = (analysis.effects(systems[s], systems[BASELINE]) for s in methods)
        found["effects"] = analysis.cross_table(static, dynamic)
    return found


def _spans(source: Sentences, matchers: list[Matcher]) -> list[list[list[int]]]:
    """For each line, the start and stop of every match."""
    spans: list[list[list[int]]] = [[] for _ in range(source.size)]
    for positions, lengths, _ in (matcher.find(source) for matcher in matchers):
        lines = np.searchsorted(source.starts, positions) - 1
        for line, start, length in zip(
            lines, positions - source.starts[lines] - 1, lengths, strict=True
        ):
            spans[line].append([int(start), int(start + length)])
    return spans
