"""What the report and the tables say of one pair, apart from the scores."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

lazy import polars as pl

from lexmt.arrays.sentences import Sentences
from lexmt.languages import Pair
from lexmt.stages.calls import load
from lexmt.translation.hypothesis import Tuned
lazy from lexmt.lexicon.describe import describe_rules
lazy from lexmt.report.dropped import shown_entries

UNCOVERED = 1000  # words that are listed
Facts = dict[str, Any]


class UsedLexicon(NamedTuple):
    title: str
    table: Path
    selected: dict[str, Path]  # the entries of each method


class Analysis(NamedTuple):
    strategy: str
    facts: Facts


class Tuning(NamedTuple):
    strategy: str
    runs: list[Tuned]


def describe_pair(
    pair: Pair,
    words: dict[str, Sentences],
    sets: dict[str, list[dict[str, int]]],
    lexicons: list[UsedLexicon],
    analyses: list[Analysis],
    tuning: list[Tuning],
    unknown: list[Facts],
    terms: list[Facts],
) -> Facts:
    """`sets` has the sizes of each set's sides, and `unknown` the baseline's details on each test set."""
    sizes = {"train": [side.sizes for side in words.values()], **sets}
    covered = {word for found in terms for word in found["covered"]}
    counts: Counter[str] = Counter()
    for details in unknown:
        counts.update(
            {w: n for w, n in details["unknown"].items() if w[0].isalpha() and w not in covered}
        )
    return {
        "sizes": {
            name: [{"language": code, **side} for code, side in zip(pair, sides, strict=True)]
            for name, sides in sizes.items()
        },
        "lexicons": list(map(_describe, lexicons)),
        "analyses": [{"strategy": strategy, **facts} for strategy, facts in analyses],
        "curves": {strategy: [run.curve for run in runs] for strategy, runs in tuning},
        "uncovered": counts.most_common(UNCOVERED),
    }


def _describe(lexicon: UsedLexicon) -> Facts:
    table = load(pl.LazyFrame, lexicon.table).select("source", "target", "dropped_by").collect()
    rules = describe_rules(table) | {"dropped": shown_entries(table)}
    sizes = {
        name: load(pl.LazyFrame, path).select(pl.len()).collect().item()
        for name, path in lexicon.selected.items()
    }
    return {"title": lexicon.title, **rules, "selected": sizes}
