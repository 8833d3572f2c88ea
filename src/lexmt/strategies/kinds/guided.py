"""Offer the lexicon's entries to the decoder. `control` is the same with no entries."""

from lexmt.strategies import Strategy

NAMES = ["guided", "control"]


def declare(name: str) -> Strategy | None:
    return Strategy(guided=True, offers_entries=name == "guided") if name in NAMES else None
