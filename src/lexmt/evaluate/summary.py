"""All systems on one test set, compared: what the score table and the report both show."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lexmt.evaluate.significance import ALPHA, Bootstrap, Comparison

Summary = dict[str, Any]


def summarise(
    scored: Mapping[str, Mapping[str, Any]], seed: int, tuned_as: Mapping[str, str] | None = None
) -> Summary:
    """`scored` has what `Metrics.of_runs` gave for each system. The first is the baseline.

    baseline, best  names; the best is the one with the greatest gain, which may be negative
    systems         for each name, its scores and its `Comparison` with the baseline
    behind          for each name but the best's, its `Comparison` with the best
    """
    statistics = {name: np.array(system["statistics"]) for name, system in scored.items()}
    bootstrap, baseline = Bootstrap(statistics, seed, tuned_as), next(iter(scored))
    gains = bootstrap.against(baseline)
    best = max(gains, key=lambda name: gains[name].gain, default=baseline)
    compared = {name: gain._asdict() for name, gain in gains.items()}
    compared[baseline] = dict.fromkeys(Comparison._fields)
    return {
        "baseline": baseline,
        "best": best,
        "runs": len(statistics[baseline]),
        "lines": statistics[baseline].shape[1],
        "signatures": scored[baseline]["signatures"],
        "systems": {name: system["row"] | compared[name] for name, system in scored.items()},
        "behind": {name: gap._asdict() for name, gap in bootstrap.against(best).items()},
    }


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


def answer(summary: Summary, kind: str = "strategy") -> str:
    """Which system to use, and whether to believe it."""
    best, systems = summary["best"], summary["systems"]
    if best == summary["baseline"]:
        return f"There is only the baseline, with {systems[best]['bleu_mean']:.2f} BLEU."
    significant = "significant" if summary["runs"] > 1 else "significant over the sentences"
    sure = [name for name, row in systems.items() if is_significant(row) and row["gain"] > 0]
    if best in sure:
        close = [name for name, gap in summary["behind"].items() if not is_significant(gap)]
        close = [name for name in close if name != summary["baseline"]]
        rivals = f" It is not significantly ahead of {', '.join(close)}." if close else ""
        return f"{best} is best, with {_gain(systems[best])}, which is {significant}.{rivals}"
    nearest = f"{best}, with {_gain(systems[best])}"
    if sure:
        name = max(sure, key=lambda name: systems[name]["gain"])
        return (
            f"{name} beats the baseline, with {_gain(systems[name])}, which is {significant}. "
            f"The highest score is that of {nearest}, which is not significant."
        )
    verdict = "significantly worse" if is_significant(systems[best]) else "not significant"
    return f"No {kind} beats the baseline. The best is {nearest}, which is {verdict}."


def _gain(row: Mapping[str, float]) -> str:
    interval = f"95% interval {row['gain_low']:+z.2f} to {row['gain_high']:+z.2f}"
    return f"{row['gain']:+z.2f} BLEU ({interval}; p = {row['p_adjusted']:.3f})"


ONE_RUN = (
    "Each system was tuned once, so the noise of tuning is unknown. The intervals cover only the "
    "choice of sentences, and another seed alone often gives a small gain that looks significant."
)
