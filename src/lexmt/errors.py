"""The one error that users see without a traceback, and help with wording it."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Something that the user gave is wrong. The message says what, where, and what to do."""


class NoText(InputError):
    """A file is sound, but has nothing in the pair's languages. In a folder, that is no fault."""


def map_all[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item]
) -> list[Result]:
    """Like `map`, but it goes on after an `InputError`, and then raises one with all their messages."""
    results, faults = [], []
    for item in items:
        try:
            results.append(function(item))
        except InputError as error:
            faults += str(error).split("\n")
    if faults:
        raise InputError("\n".join(dict.fromkeys(faults)))
    return results


def suggest(given: str, choices: Iterable[str]) -> str:
    """A sentence that names the choice nearest to `given`, or all choices if none is near."""
    by_lower = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(given.lower(), by_lower, n=1, cutoff=0.5):
        return f"Did you mean '{by_lower[nearest[0]]}'?"
    return f"The choices are: {', '.join(sorted(by_lower.values()))}." if by_lower else ""
