"""A stage, and the kinds of argument that it can take beside plain settings."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from lexmt.stages import WORK
from lexmt.stages.code import code_digest, reference_to
from lexmt.stages.records import digest

RESULT = "$result"  # in a job's arguments, {RESULT: path} stands for what another stage made
ANY_PAIR = "all"  # the folder of the stages that belong to no one pair


class Argument:
    """A value whose meaning is not its text, such as a file."""

    @property
    def value(self) -> Any:
        """What the job gets."""
        raise NotImplementedError

    @property
    def identity(self) -> Any:
        """What the stage's key has in its place."""
        return None


class Unkeyed(Argument):
    """A value that has no effect on the result, such as the place of a cache."""

    def __init__(self, value: Any) -> None:
        self._value = value

    @property
    def value(self) -> Any:
        return self._value


class Stage(Argument):
    """One call of `function`, which is given itself or as "module:name".

    Its `key` is a hash of the function's code and of the arguments, among which other stages count
    by their own keys. Two stages with one key are the same work, and a result that exists is current.
    """

    def __init__(
        self,
        rule: str,
        pair: str,
        label: str,
        function: str | Callable[..., Any],
        arguments: Mapping[str, Any],
        public: str | None = None,
    ) -> None:
        """`label` says in messages whose work it is. `public` is its path, if users open it."""
        self.rule, self.pair, self.label, self.public = rule, pair, label, public
        self.function = function if isinstance(function, str) else reference_to(function)
        self.arguments = {name: value for name, value in arguments.items() if value is not None}
        module, _, self.name = self.function.rpartition(":")
        identities = replaced(self.arguments, "identity")
        self.key = digest([self.name, code_digest(module), identities])

    @property
    def path(self) -> str:
        return self.public or f"{WORK}/{self.pair}/{self.rule}/{self.key}"

    @property
    def step(self) -> str:
        """Its rule or, since all components share one, its function."""
        return self.name if self.rule == "component" else self.rule

    @property
    def log(self) -> str:
        """Without its ending."""
        return f"logs/{self.public or self.path.partition('/')[2]}"

    @property
    def value(self) -> Any:
        return {RESULT: self.path}

    @property
    def identity(self) -> Any:
        return self.key

    def __getitem__(self, name: str) -> Field:
        return Field(self, name)

    @cached_property
    def inputs(self) -> dict[str, list[Argument]]:
        """For each of its arguments: the other stages and the user's files that are in it."""
        found = {name: list(arguments_in(value)) for name, value in self.arguments.items()}
        return {name: inner for name, inner in found.items() if inner}

    @property
    def before(self) -> list[Stage]:
        """The stages whose results it reads."""
        return [one for inner in self.inputs.values() for one in inner if isinstance(one, Stage)]


class Field(Argument):
    """One field of a stage's result, which is a named tuple."""

    def __init__(self, stage: Stage, name: str) -> None:
        self.stage, self.name = stage, name

    @property
    def value(self) -> Any:
        return {RESULT: f"{self.stage.path}/{self.name}"}

    @property
    def identity(self) -> Any:
        return [self.stage.key, self.name]


Result = Stage | Field


def replaced(value: Any, attribute: str) -> Any:
    """`value` as JSON, with each `Argument` in it replaced by that attribute of its own."""
    if isinstance(value, Argument):
        return getattr(value, attribute)
    if isinstance(value, Mapping):
        return {key: replaced(inner, attribute) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [replaced(inner, attribute) for inner in value]
    return value


def arguments_in(value: Any) -> Iterator[Argument]:
    if isinstance(value, Field):
        yield value.stage
    elif isinstance(value, Argument) and not isinstance(value, Unkeyed):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from arguments_in(inner)


def in_order(wanted: list[Stage]) -> dict[str, Stage]:
    """By path, these stages and all that they need. Each comes after those whose results it reads."""
    found: dict[str, Stage] = {}

    def add(stage: Stage) -> None:
        if stage.path not in found:
            for earlier in stage.before:
                add(earlier)
            found[stage.path] = stage

    for stage in wanted:
        add(stage)
    return found
