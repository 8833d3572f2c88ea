"""The tables of the multiword strategies, and where their expressions are."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences, encode
from lexmt.corpus.read import load_side
from lexmt.evaluate import expressions as analysis
from lexmt.io.outputs import load_json, write_json
from lexmt.mwe.match import Expressions, Matcher, Matches
from lexmt.strategies import BASELINE
from lexmt.text.offsets import character_spans

Spans = list[list[list[int]]]  # for each line, the start and stop of every match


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
        matches = {name: matcher.find(source) for name, matcher in matchers.items()}
        names = {n: [matchers[n].lexicon.names[e] for e in m.entries] for n, m in matches.items()}
        places = {name: _spans(source, found) for name, found in matches.items()}
        for name, rows in _tables(names, places, systems).items():
            tables[name] += [{"testset": testset, **row} for row in rows]
        shown = [lines for name, lines in places.items() if name != "ngrams"]
        found = ([span for lines in shown for span in lines[n]] for n in range(source.size))
        spans[testset] = list(
            map(character_spans, load_side(corpus, "source"), test["cased"], found)
        )
    write_json(facts, {"tables": tables, "spans": spans})


def _tables(
    names: dict[str, list[str]], places: dict[str, Spans], systems: dict[str, dict[str, np.ndarray]]
) -> dict[str, list[analysis.Row]]:
    """`names` and `places` are those of each lexicon's matches."""
    found = {"counts": analysis.counts(names), "overlap": analysis.overlaps(names)}
    found["scores"] = [
        {"lexicon": name, **row}
        for name, lines in places.items()
        for row in analysis.subset_scores(systems, np.array(list(map(bool, lines))))
    ]
    if set(methods := ("mwe-static", "mwe-dynamic")) <= set(systems):
        static, dynamic = (analysis.effects(systems[s], systems[BASELINE]) for s in methods)
        found["effects"] = analysis.cross_table(static, dynamic)
    return found


def _spans(source: Sentences, matches: Matches) -> Spans:
    spans: Spans = [[] for _ in range(source.size)]
    lines = np.searchsorted(source.starts, matches.positions) - 1
    starts = matches.positions - source.starts[lines] - 1
    for line, start, length in zip(lines, starts.tolist(), matches.lengths.tolist(), strict=True):
        spans[line].append([start, start + length])
    return spans
