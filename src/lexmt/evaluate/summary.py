"""All systems on one test set, compared: what the score table, the answer and the report all show."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lexmt.arrays import Array
from lexmt.evaluate.significance import ALPHA, METRICS, Bootstrap, Comparison, Metric

Summary = dict[str, Any]
Gap = Mapping[str, Any]  # the fields of a `Comparison`


def summarise(
    scored: Mapping[str, Mapping[str, Any]],
    seed: int,
    tuned_as: Mapping[str, str] | None = None,
    against: Mapping[str, str] | None = None,
    aligned_as: Mapping[str, str] | None = None,
    metric: str = "bleu",
    controls: Mapping[str, str] | None = None,
) -> Summary:
    """`scored` has what `Metrics.of_runs` gave for each system. The first is the baseline.

    A system may have `terms` too: int [runs, sentences, 2], those that it matched and those expected.

    against        for each other name, the system that it is compared with; by default, the baseline
    controls       for some names, the same system without the lexicon
    systems        for each name, its scores and its `Comparison` with the one that it is `against`
    over_baseline  the comparisons with the baseline
    over_control   those with the `controls`
    terms          those of term accuracy, in percent
    runs           for each name, its number of tuning runs
    groups         for each system that others are compared with: the `best` of those, whose gain may
                   be negative, and each other one's comparison with it, as `behind`
    """
    statistics = {name: np.array(system["statistics"]) for name, system in scored.items()}
    bootstrap = Bootstrap(statistics, seed, tuned_as, aligned_as, METRICS[metric].of_corpus)
    baseline, *others = scored
    against = dict.fromkeys(others, baseline) if against is None else against
    gains = _gaps(bootstrap, against)

    def gains_over(references: Mapping[str, str]) -> dict[str, Gap]:
        """A comparison that is a system's own keeps its figures, so that it has only one set of them."""
        known = {name: gains[name] for name, one in references.items() if against.get(name) == one}
        rest = {name: one for name, one in references.items() if name not in known and one != name}
        return known | _gaps(bootstrap, rest)

    groups = {}
    for reference in (name for name in scored if name in against.values()):
        members = [name for name in against if against[name] == reference]
        best = max(members, key=lambda name: gains[name]["gain"])
        behind = _gaps(bootstrap, {name: best for name in (reference, *members) if name != best})
        groups[reference] = {"best": best, "behind": behind}
    terms = {name: np.array(one["terms"]) for name, one in scored.items() if "terms" in one}
    of_terms = Bootstrap(terms, seed, tuned_as, aligned_as, _percent) if terms else None
    unknown = dict.fromkeys(Comparison._fields)
    return {
        "metric": metric,
        "baseline": baseline,
        "against": against,
        "controls": controls or {},
        "groups": groups,
        "over_baseline": gains_over(dict.fromkeys(others, baseline)),
        "over_control": gains_over(controls or {}),
        "terms": _gaps(of_terms, against) if of_terms else {},
        "runs": {name: len(runs) for name, runs in statistics.items()},
        "lines": statistics[baseline].shape[1],
        "signatures": scored[baseline]["signatures"],
        "systems": {name: one["row"] | gains.get(name, unknown) for name, one in scored.items()},
    }


def _gaps(bootstrap: Bootstrap, against: Mapping[str, str]) -> dict[str, Gap]:
    return {name: gap._asdict() for name, gap in bootstrap.compare(against).items()}


def _percent(totals: Array) -> Array:
    return 100 * totals[..., 0] / np.maximum(totals[..., 1], 1)


def metric_of(summary: Summary) -> Metric:
    return METRICS[summary["metric"]]


def mean_of(summary: Summary, name: str) -> float:
    """A system's score in the metric of the gains, over its runs."""
    return float(summary["systems"][name][f"{metric_of(summary).column}_mean"])


def label_of(summary: Summary, name: str) -> str:
    """With the system that it is compared with, unless that is the baseline."""
    reference = summary["against"].get(name, summary["baseline"])
    return name if reference == summary["baseline"] else f"{name} against {reference}"


def is_significant(gap: Gap) -> bool:
    return gap["p_adjusted"] is not None and gap["p_adjusted"] < ALPHA


def helps(gap: Gap) -> bool:
    return is_significant(gap) and gap["gain"] > 0


def hurts(gap: Gap) -> bool:
    return is_significant(gap) and gap["gain"] < 0


def cells(row: Mapping[str, Any]) -> dict[str, str]:
    """Each figure with the digits that its kind deserves. A missing one is empty."""
    return {name: _cell(name, value) for name, value in row.items()}


def _cell(name: str, value: Any) -> str:
    is_p = name.endswith(("p_value", "p_adjusted"))
    digits = 3 if is_p else 4 if name.endswith(("_match", "share")) else 2
    if isinstance(value, float):
        return f"{value:z.{digits}f}"
    return "" if value is None else str(value)


def gain_cells(gap: Gap) -> tuple[str, str]:
    """The gain, with a star if it is significant, and how far its 95% interval reaches on each side."""
    if gap["gain"] is None:
        return "", ""
    return (
        f"{gap['gain']:+z.2f}{'*' * is_significant(gap)}",
        f"±{gap['gain_high'] - gap['gain']:.2f}",
    )
