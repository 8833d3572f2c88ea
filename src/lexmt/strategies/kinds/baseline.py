"""No lexicon."""

from lexmt.strategies import BASELINE, Strategy

NAMES = [BASELINE]


def declare(name: str) -> Strategy | None:
    return Strategy() if name in NAMES else None
