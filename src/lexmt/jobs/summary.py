"""Comparing all systems on each test set."""

from typing import Any, NamedTuple

from lexmt.evaluate.matches import share, term_matches
from lexmt.evaluate.summary import Summary, summarise


class ScoredSystem(NamedTuple):
    name: str
    against: str | None
    tuning: list[str]  # the keys of its tuning runs; systems with the same share their noise
    alignment: str  # the key of its word alignment, if it has one
    scores: dict[str, Any]


class ComparedSet(NamedTuple):
    pair: str
    testset: str
    systems: list[ScoredSystem]
    terms: dict[str, Any] | None


def summarise_sets(sets: list[ComparedSet], seed: int, metric: str) -> list[Summary]:
    found = []
    for pair, testset, systems, terms in sets:
        for system in systems:
            matches = term_matches(terms["expected"], system.scores["outputs"]) if terms else []
            system.scores["row"] |= {
                "terms": len(matches) if terms else None,
                "term_match": share(matches),
            }
        scored = {system.name: system.scores for system in systems}
        tuned_as = {system.name: " ".join(system.tuning) for system in systems if system.tuning}
        aligned_as = {system.name: system.alignment for system in systems}
        against = {system.name: system.against for system in systems if system.against in scored}
        found.append(
            {
                "pair": pair,
                "testset": testset,
                **summarise(scored, seed, tuned_as, against, aligned_as, metric),
            }
        )
    return found
