"""Packages in which adding a module adds a choice."""

import importlib
import pkgutil
from types import ModuleType


def names_in(package: ModuleType) -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(package.__path__))


def modules_in(package: ModuleType) -> dict[str, ModuleType]:
    return {
        name: importlib.import_module(f"{package.__name__}.{name}") for name in names_in(package)
    }
