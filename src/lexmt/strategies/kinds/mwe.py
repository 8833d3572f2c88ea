"""Multiword expressions (Carpuat and Diab 2010): joined into words, or counted in each phrase."""

from lexmt.strategies import Strategy

_STRATEGIES = {
    "mwe-static": Strategy(joins=True),
    "mwe-dynamic": Strategy(counts=("listed",)),
    "mwe-ngrams": Strategy(counts=("ngrams",)),
    "mwe-learned": Strategy(counts=("learned",)),
}
NAMES = list(_STRATEGIES)


def declare(name: str) -> Strategy | None:
    return _STRATEGIES.get(name)
