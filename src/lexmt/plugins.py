"""Finding code by name: the modules of a package, and a user's own files."""

import importlib
import pkgutil
import sys
import traceback
from functools import cache, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from lexmt.errors import InputError

ENTRY_POINT = "lexmt.components"  # where installed packages list their components
PLUGIN_FILE = "__lexmt_plugin__"  # the attribute in which a plugin's module has its path


def modules_in(package: ModuleType) -> dict[str, ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(package.__path__))
    return {name: importlib.import_module(f"{package.__name__}.{name}") for name in names}


def definition(reference: str) -> Any:
    """What "module:name" names. The module may be the whole path of a plugin's file."""
    module, _, name = reference.rpartition(":")
    found = plugin(Path(module)) if Path(module).is_absolute() else importlib.import_module(module)
    return reduce(getattr, name.split("."), found)


@cache
def plugin(path: Path) -> ModuleType:
    """Run a user's Python file as a module. It can import the files beside it."""
    module = ModuleType(f"lexmt_plugin_{len(sys.modules)}")
    vars(module).update({"__file__": str(path), PLUGIN_FILE: str(path)})
    sys.modules[module.__name__] = module
    sys.path.append(str(path.parent))
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        where = (
            f"{path}, line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) else error
        )
        raise InputError(fault_in_plugin(error) or str(where)) from None
    return module


def fault_in_plugin(error: BaseException) -> str | None:
    """If the error passed through a plugin's file, a message that names its last line there."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if path := frame.f_globals.get(PLUGIN_FILE):
            return f"{path}, line {line}: {type(error).__name__}: {error}"
    return None
