"""The cells of a table."""

import re
from typing import NamedTuple

_FIGURE = re.compile(r"[-+±]?[0-9]+(,[0-9]{3})*(\.[0-9]+)?\*?")  # a star marks significance


class Grid(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    keyed: int = 0  # so many first columns name a block of rows, such as its pair and test set
    note: str = ""

    @property
    def numeric(self) -> list[bool]:
        """For each column."""
        return [
            all(map(_FIGURE.fullmatch, filter(None, column)))
            for column in zip(*self.rows, strict=True)
        ]
