"""Look up unknown words after decoding, and put the 1-best translation in their place."""

from lexmt.strategies import Strategy

NAMES = ["api"]


def declare(name: str) -> Strategy | None:
    return Strategy(replaces_unknown=True) if name in NAMES else None
