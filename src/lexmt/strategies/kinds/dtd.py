"""`dtd-N`: append the whole cleaned dictionary to the training data, N times."""

import re

from lexmt.errors import InputError
from lexmt.strategies import Strategy

NAMES = ["dtd-1", "dtd-10"]
MAX_COPIES = 1000


def declare(name: str) -> Strategy | None:
    if not (match := re.fullmatch(r"dtd-([1-9][0-9]*)", name)):
        return None
    if int(match[1]) > MAX_COPIES:
        raise InputError(f"'{name}' is past the limit of {MAX_COPIES} copies.")
    return Strategy(appends=(("all", int(match[1])),))
