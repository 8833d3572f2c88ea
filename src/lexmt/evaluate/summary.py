"""All systems on one test set, compared: what the score table and the report both show."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lexmt.evaluate.significance import ALPHA, METRICS, Bootstrap, Comparison, Metric

Summary = dict[str, Any]


def summarise(
    scored: Mapping[str, Mapping[str, Any]],
    seed: int,
    tuned_as: Mapping[str, str] | None = None,
    against: Mapping[str, str] | None = None,
    aligned_as: Mapping[str, str] | None = None,
    metric: str = "bleu",
) -> Summary:
    """`scored` has what `Metrics.of_runs` gave for each system. The first is the baseline.

    against  for each other name, the system that it is compared with; by default, the baseline
    systems  for each name, its scores and that `Comparison`
    runs     for each name, its number of tuning runs
    groups   for each system that others are compared with: the `best` of those, whose gain may be
             negative, and each other one's comparison with it, as `behind`
    """
    statistics = {name: np.array(system["statistics"]) for name, system in scored.items()}
    bootstrap = Bootstrap(statistics, seed, tuned_as, aligned_as, metric)
    baseline, *others = scored
    against = dict.fromkeys(others, baseline) if against is None else against
    gains = bootstrap.compare(against)
    groups = {}
    for reference in (name for name in scored if name in against.values()):
        members = [name for name in against if against[name] == reference]
        best = max(members, key=lambda name: gains[name].gain)
        behind = bootstrap.compare({name: best for name in (reference, *members) if name != best})
        groups[reference] = {
            "best": best,
            "behind": {name: gap._asdict() for name, gap in behind.items()},
        }
    compared = {
        name: gains[name]._asdict() if name in gains else dict.fromkeys(Comparison._fields)
        for name in scored
    }
    return {
        "metric": metric,
        "baseline": baseline,
        "against": against,
        "groups": groups,
        "runs": {name: len(runs) for name, runs in statistics.items()},
        "lines": statistics[baseline].shape[1],
        "signatures": scored[baseline]["signatures"],
        "systems": {name: system["row"] | compared[name] for name, system in scored.items()},
    }


def metric_of(summary: Summary) -> Metric:
    return METRICS[summary["metric"]]


def mean_of(summary: Summary, name: str) -> float:
    """A system's score in the metric of the gains, over its runs."""
    return float(summary["systems"][name][f"{metric_of(summary).column}_mean"])


def is_significant(comparison: Mapping[str, Any]) -> bool:
    return comparison["p_adjusted"] is not None and comparison["p_adjusted"] < ALPHA


def cells(row: Mapping[str, Any]) -> dict[str, str]:
    """Each figure with the digits that its kind deserves. A missing one is empty."""
    return {name: _cell(name, value) for name, value in row.items()}


def _cell(name: str, value: Any) -> str:
    digits = 3 if name.startswith("p_") else 4 if name.endswith(("_match", "share")) else 2
    if isinstance(value, float):
        return f"{value:z.{digits}f}"
    return "" if value is None else str(value)


def answer(summary: Summary, kind: str = "strategy") -> list[str]:
    """Which system to use, and whether to believe it: a paragraph for each that others are compared with."""
    if not summary["groups"]:
        score = mean_of(summary, summary["baseline"])
        return [f"There is only the baseline, with {score:.2f} {metric_of(summary).title}."]
    return [_verdict(summary, reference, kind) for reference in summary["groups"]]


def _verdict(summary: Summary, reference: str, kind: str) -> str:
    group, systems, runs = summary["groups"][reference], summary["systems"], summary["runs"]
    best, members = (
        group["best"],
        [name for name, other in summary["against"].items() if other == reference],
    )
    plain = reference == summary["baseline"]
    named, among = ("the baseline", "") if plain else (reference, f" against {reference}")

    def gain_of(name: str) -> str:
        how = (
            "significant"
            if min(runs[name], runs[reference]) > 1
            else "significant over the sentences"
        )
        return f"{_gain(summary, name)}, which is {how}"

    sure = [name for name in members if is_significant(systems[name]) and systems[name]["gain"] > 0]
    if best in sure:
        close = [
            name
            for name, gap in group["behind"].items()
            if not is_significant(gap) and name != reference
        ]
        rivals = f" It is not significantly ahead of {', '.join(close)}." if close else ""
        return f"{best} is best{among}, with {gain_of(best)}.{rivals}"
    nearest = f"{best}, with {_gain(summary, best)}"
    if sure:
        name = max(sure, key=lambda name: systems[name]["gain"])
        return (
            f"{name} beats {named}, with {gain_of(name)}. "
            f"The highest score is that of {nearest}, which is not significant."
        )
    verdict = "significantly worse" if is_significant(systems[best]) else "not significant"
    return f"No {kind} beats {named}. The best is {nearest}, which is {verdict}."


def _gain(summary: Summary, name: str) -> str:
    row, unit = summary["systems"][name], metric_of(summary).title
    interval = f"95% interval {row['gain_low']:+z.2f} to {row['gain_high']:+z.2f}"
    return f"{row['gain']:+z.2f} {unit} ({interval}; p = {row['p_adjusted']:.3f})"


def caveats(summaries: list[Summary]) -> list[str]:
    """A warning, if a system that is compared has only one run."""
    runs = {
        name: count for one in summaries if one["groups"] for name, count in one["runs"].items()
    }
    if not (once := [name for name, count in runs.items() if count == 1]):
        return []
    if len(once) < len(runs):
        return [
            f"There is only one run of {', '.join(once)}, so its own noise is not in the intervals."
        ]
    return [
        "Each system was tuned once, so the noise of tuning is unknown. The intervals cover only the "
        "choice of sentences, and another seed alone often gives a small gain that looks significant."
    ]
