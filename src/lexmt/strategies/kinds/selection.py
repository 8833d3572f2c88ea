"""Append the entries that suit the corpus: by both sides, either side, or cross-entropy."""

from lexmt.strategies import Strategy

NAMES = ["cem", "uem", "ced"]


def declare(name: str) -> Strategy | None:
    return Strategy(appends=((name, 1),)) if name in NAMES else None
