"""Scores, for a terminal."""

from collections.abc import Mapping, Sequence

from tabulate import tabulate


def format_rows(rows: Sequence[Mapping[str, str]], columns: Sequence[str], names: int) -> str:
    """The first `names` of the columns are text, and the rest figures."""
    sides = ["left"] * names + ["right"] * (len(columns) - names)
    body = [[row[name] for name in columns] for row in rows]
    return tabulate(body, columns, disable_numparse=True, colalign=sides)
