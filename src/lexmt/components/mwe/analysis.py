"""The tables of the multiword strategies, and where their expressions are."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from lexmt.arrays.sentences import encode
from lexmt.components import BASELINE
from lexmt.components.mwe import tables as analysis
from lexmt.components.mwe.match import Matcher, MweLexicon
from lexmt.corpus.read import Parallel
from lexmt.evaluate.tokens import SetTokens
from lexmt.text.offsets import character_spans

Spans = list[list[list[int]]]  # for each line, the start and stop of every match
_TITLES = {
    "counts": "Multiword expressions in the test sets",
    "overlap": "Expressions that two lexicons share",
    "scores": "Scores on the sentences that have an expression",
    "effects": "Sentences that the static and the dynamic method help or hurt",
}


class ScoredSet(NamedTuple):
    name: str
    test: Parallel
    tokens: SetTokens
    scores: dict[str, dict[str, Any]]  # of each system


def analyse(lexicons: dict[str, MweLexicon], tests: list[ScoredSet]) -> dict[str, Any]:
    matchers = {name: Matcher(lexicon) for name, lexicon in lexicons.items()}
    tables: dict[str, list[analysis.Row]] = defaultdict(list)
    spans = {}
    for testset, test, tokens, scores in tests:
        source = encode(tokens.source)
        systems = {
            s: {k: np.array(v) for k, v in one["sentences"].items()} for s, one in scores.items()
        }
        matches = {name: matcher.find(source) for name, matcher in matchers.items()}
        names = {n: [lexicons[n].names[e] for e in m.entries] for n, m in matches.items()}
        places = {n: source.spans_by_sentence(m.positions, m.lengths) for n, m in matches.items()}
        for name, rows in _tables(names, places, systems).items():
            tables[name] += [{"testset": testset, **row} for row in rows]
        shown = [lines for name, lines in places.items() if name != "ngrams"]
        found = ([span for lines in shown for span in lines[n]] for n in range(source.size))
        spans[testset] = list(map(character_spans, test.source, tokens.cased, found, strict=True))
    titled = [
        {"name": f"mwe-{name}", "title": _TITLES[name], "rows": rows}
        for name, rows in tables.items()
    ]
    return {"tables": titled, "spans": spans}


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
