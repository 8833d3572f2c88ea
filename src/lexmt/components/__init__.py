"""The built-in components, a module or a package for each, and finding components by name."""

import inspect
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib import metadata
from pathlib import Path
from types import ModuleType

from lexmt.component import Component, Settings
from lexmt.errors import InputError, suggest
from lexmt.plugins import ENTRY_POINT, modules_in, plugin

BASELINE = "baseline"  # the strategy that has no component

__all__ = ["BASELINE", "Component", "Registry"]


class Registry:
    """The built-in components, those of some plugin files, and those of installed packages."""

    def __init__(self, plugins: Iterable[str | Path] = ()) -> None:
        self._own = _defined_in(modules_in(sys.modules[__name__]).values())
        for path in plugins:
            if not (found := _defined_in([plugin(Path(path).absolute())])):
                raise InputError(f"{path} defines no subclass of Component that has a `name`.")
            self._own += found

    @cached_property
    def kinds(self) -> list[type[Component]]:
        installed = (entry.load() for entry in metadata.entry_points(group=ENTRY_POINT))
        kinds = list(dict.fromkeys(self._own + _defined_in(installed)))
        names = [BASELINE, *(name for kind in kinds for name in kind.names())]
        if twice := {name for name in names if names.count(name) > 1}:
            raise InputError(f"two components are named '{min(twice)}'.")
        return kinds

    def kind_of(self, name: str) -> type[Component]:
        found = [kind for kind in self._own if kind.recognises(name)]
        if found := found or [kind for kind in self.kinds if kind.recognises(name)]:
            return found[0]
        known = [
            BASELINE,
            *(name for kind in self.kinds for name in kind.names()),
        ]
        raise InputError(f"there is no strategy '{name}'. {suggest(name, known)}")

    @property
    def standing_kinds(self) -> list[type[Component]]:
        return [kind for kind in self._own if kind.standing]

    def standing(self, settings: Settings, supported: set[str]) -> list[Component]:
        """The components that every strategy has, under these settings."""
        made = (
            kind.create(kind.name, settings[kind.name], supported) for kind in self.standing_kinds
        )
        return [one for one in made if one.hooks and one.hooks <= supported]

    def create(self, use: str, settings: Settings, supported: set[str]) -> list[Component]:
        """The components of a strategy such as `a+b`, in the order in which they act."""
        found: dict[str, Component] = {}
        for name in sorted(set(parts_of(use))):
            kind = self.kind_of(name)
            if kind.standing:
                raise InputError(
                    f"'{name}' is no strategy: it is a group of settings that all have."
                )
            component = kind.create(name, settings.get(kind.name, {}), supported)
            found.setdefault(component.name, component)
        components = sorted(found.values(), key=lambda one: (one.order, one.name))
        return [one for one in components if not _is_extended(one, components)]


def parts_of(use: str) -> list[str]:
    return [name for name in use.split("+") if name != BASELINE]


def _is_extended(component: Component, others: Sequence[Component]) -> bool:
    """Whether another does all that it does, by being of a subclass."""
    return any(
        isinstance(one, type(component)) and type(one) is not type(component) for one in others
    )


def _defined_in(places: Iterable[ModuleType | type]) -> list[type[Component]]:
    """Of modules, or of classes themselves: the components that have a name of their own."""
    kinds = []
    for place in places:
        if isinstance(place, type):
            kinds.append(place)
        else:
            classes = (kind for _, kind in sorted(vars(place).items()) if inspect.isclass(kind))
            kinds += [kind for kind in classes if kind.__module__ == place.__name__]
    return [kind for kind in kinds if issubclass(kind, Component) and "name" in vars(kind)]
