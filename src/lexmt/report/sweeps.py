"""The curves of settings that vary."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexmt.evaluate.summary import Summary, mean_of


def sweep_curves(strategies: Sequence[Mapping[str, Any]], summary: Summary) -> list[dict[str, Any]]:
    """A curve goes along an entry's first setting. There is one for each combination of its others.

    Each of the `strategies` has its own name as `strategy`, the entry's `name`, and its `values`.
    """
    curves: dict[str, dict[str, Any]] = {}
    for one in strategies:
        (setting, value), *fixed = one["values"].items()
        title = ", ".join([one["name"], *(f"{key} {other}" for key, other in fixed)])
        row, against = summary["systems"][one["strategy"]], summary["against"].get(one["strategy"])
        if against:
            point = {
                "value": value,
                "against": against,
                "score": mean_of(summary, one["strategy"]),
                "reference": mean_of(summary, against),
            }
            curve = curves.setdefault(
                f"{title} {setting}", {"title": title, "setting": setting, "points": []}
            )
            curve["points"].append(row | point)
    for curve in curves.values():
        if all(isinstance(point["value"], int | float) for point in curve["points"]):
            curve["points"].sort(key=lambda point: point["value"])
    return list(curves.values())
