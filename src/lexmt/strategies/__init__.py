"""Strategies: small declarations of what a way of using a lexicon changes.

Each module of `lexmt.strategies.kinds` lists its `NAMES`, and has `declare(name)`, which returns a
`Strategy`, or None for a name that is not its own. Names combine with `+`.
"""

from dataclasses import dataclass, fields
from functools import cache
from types import ModuleType

from lexmt.errors import InputError, suggest
from lexmt.plugins import modules_in
from lexmt.strategies import kinds

BASELINE = "baseline"


@dataclass(frozen=True)
class Strategy:
    # The training pairs: selections of the lexicon, and how many times each is appended.
    appends: tuple[tuple[str, int], ...] = ()
    # The source text: the listed multiword expressions become single words.
    joins: bool = False
    # The phrase features: the lexicons of expressions that are counted in each source phrase.
    counts: tuple[str, ...] = ()
    # The decoder's options: the mechanism of `guided` is on, and it has the lexicon's entries.
    guided: bool = False
    offers_entries: bool = False
    # The output text: unknown words are replaced by their 1-best translation.
    replaces_unknown: bool = False

    def __add__(self, other: "Strategy") -> "Strategy":
        values = {}
        for field in fields(self):
            one, two = getattr(self, field.name), getattr(other, field.name)
            values[field.name] = (
                tuple(sorted({*one, *two})) if isinstance(one, tuple) else one or two
            )
        return Strategy(**values)  # type: ignore[arg-type]

    @property
    def needs_lexicon(self) -> bool:
        return bool(self.appends) or self.offers_entries or self.replaces_unknown

    @property
    def expressions(self) -> set[str]:
        """The lexicons of multiword expressions that it uses."""
        return {*self.counts, *["listed"] * self.joins}


@cache
def _kinds() -> list[ModuleType]:
    return list(modules_in(kinds).values())


@cache
def parse(name: str) -> Strategy:
    return sum(map(_declare, name.split("+")), Strategy())


def _declare(part: str) -> Strategy:
    for kind in _kinds():
        if (strategy := kind.declare(part)) is not None:
            return strategy
    known = [name for kind in _kinds() for name in kind.NAMES]
    raise InputError(f"there is no strategy '{part}'. {suggest(part, known)}")


def sharing(name: str, *changes: str) -> str:
    """The shortest strategy that makes the same `changes`, which are fields of `Strategy`.

    A stage that depends on only those is run once under that name: `api` is aligned as `baseline`.
    """
    parts = (part for part in name.split("+") if any(getattr(parse(part), c) for c in changes))
    return "+".join(sorted(set(parts))) or BASELINE


def paired_as(name: str) -> str:
    return sharing(name, "appends", "joins")


def aligned_as(name: str) -> str:
    return sharing(name, "appends", "joins", "offers_entries")


def decoded_as(name: str) -> str:
    return sharing(name, "appends", "joins", "counts", "guided")
