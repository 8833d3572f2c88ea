"""Comparing all systems on each test set."""

from typing import Any, NamedTuple

from lexmt.evaluate.matches import term_counts
from lexmt.evaluate.summary import Summary, summarise


class ScoredSystem(NamedTuple):
    name: str
    against: str | None
    control: str | None  # the same system without the lexicon; itself, if it uses none
    control_use: str | None  # the components of that one
    tuning: list[str]  # the keys of its tuning runs; systems with the same share their noise
    alignment: str  # the key of its word alignment, if it has one
    scores: dict[str, Any]


class ComparedSet(NamedTuple):
    pair: str
    testset: str
    systems: list[ScoredSystem]
    terms: dict[str, Any] | None


def summarise_sets(sets: list[ComparedSet], seed: int, metric: str) -> list[Summary]:
    """Each also has `missing_controls`: for a system whose control was not run, what that would use."""
    found = []
    for pair, testset, systems, terms in sets:
        scored = {one.name: _with_terms(one.scores, terms) for one in systems}
        summary = summarise(
            scored,
            seed,
            tuned_as={one.name: " ".join(one.tuning) for one in systems if one.tuning},
            against={one.name: one.against for one in systems if one.against in scored},
            aligned_as={one.name: one.alignment for one in systems},
            metric=metric,
            controls={one.name: one.control for one in systems if one.control in scored},
        )
        missing = {
            one.name: one.control_use for one in systems if one.control_use and not one.control
        }
        found.append({"pair": pair, "testset": testset, **summary, "missing_controls": missing})
    return found


def _with_terms(scores: dict[str, Any], terms: dict[str, Any] | None) -> dict[str, Any]:
    counts = [term_counts(terms["expected"], lines) for lines in scores["outputs"]] if terms else []
    matched, total = map(sum, zip(*counts[scores["shown"]], strict=True)) if terms else (0, None)
    row = scores["row"] | {"terms": total, "term_match": matched / total if total else None}
    return scores | {"row": row} | ({"terms": counts} if total else {})
