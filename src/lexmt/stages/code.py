"""A digest of the code that a stage can run, so that an upgrade reruns the stages that it touches.

It covers a module, every module of lexmt or of the same plugin that it imports in turn, and the
versions of Python and of the libraries that they import. Comments and layout do not count.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from lexmt.plugins import ENTRY_POINT, PLUGIN_FILE
from lexmt.process import PACKAGE, source_digest
from lexmt.stages import records

RUNNER = "lexmt.stages.calls"  # it loads and saves for every stage
_NO_EFFECT = ("lexmt", "lexmt.errors", "lexmt.process", "lexmt.progress", "lexmt.arrays.cache")
_IMPORT = re.compile(r"^ *(?:lazy )?(?:from (\.*[\w.]*) )?import (.+)$", re.MULTILINE)
_FOR_TYPES = re.compile(r"^if TYPE_CHECKING:\n(?: .*\n)+", re.MULTILINE)


def reference_to(definition: Callable[..., Any]) -> str:
    """A function or class as "module:name". A plugin's file stands for its module."""
    module = sys.modules[definition.__module__]
    return f"{getattr(module, PLUGIN_FILE, module.__name__)}:{definition.__qualname__}"


@cache
def code_digest(module: str) -> str:
    """Of a module's name, or of a plugin's file."""
    root, name = _place(module)
    texts, libraries, pending, seen = set(), set(), {name, RUNNER}, set(_NO_EFFECT)
    while pending:
        seen.add(name := pending.pop())
        top = name.partition(".")[0]
        for path in _files(PACKAGE.parent if top == "lexmt" else root, name):
            text, imported = _scanned(path, name)
            texts.add(text)
            pending |= set(imported) - seen
        libraries.add(_library_versions().get(top, ""))
    return records.digest([sorted(texts), sorted(libraries), sys.version_info[:2]])


def _place(module: str) -> tuple[Path, str]:
    """The folder in which a plugin's own imports are found, and its name there."""
    if module.endswith(".py") and Path(module).is_absolute():
        return Path(module).parent, Path(module).stem
    top = sys.modules[module.partition(".")[0]]
    return Path(getattr(top, "__path__", [top.__file__])[0]).parent, module


@cache
def _files(root: Path, name: str) -> list[Path]:
    """The file of a module, if it is under `root`. A package of readers is loaded whole."""
    top, base = name.partition(".")[0], root.joinpath(*name.split("."))
    if top != "lexmt" and top in _library_versions() and top not in _plugin_packages():
        return []
    if base.name == "formats":
        return sorted(base.glob("*.py"))
    return [path for path in (base.with_suffix(".py"), base / "__init__.py") if path.is_file()]


@cache
def _plugin_packages() -> set[str]:
    entries = metadata.entry_points(group=ENTRY_POINT)
    return {entry.module.partition(".")[0] for entry in entries}


@cache
def _scanned(path: Path, name: str) -> tuple[str, list[str]]:
    """A hash of the file's code, and the names that it imports."""
    text, imported = _own_files().get(str(path)) or _scan(path)
    package = name.split(".") if path.name == "__init__.py" else name.split(".")[:-1]
    return text, [whole for one in imported for whole in _with_parents(one, package)]


def _with_parents(name: str, package: list[str]) -> Iterator[str]:
    dots = len(name) - len(name.lstrip("."))
    parts = name[dots:].split(".")
    if dots:
        parts = package[: len(package) + 1 - dots] + parts
    yield from (".".join(parts[:end]) for end in range(1, len(parts) + 1))


def _scan(path: Path) -> tuple[str, list[str]]:
    text = _FOR_TYPES.sub("", ast.unparse(ast.parse(path.read_bytes())) + "\n")
    imported = [
        (f"{module.rstrip('.')}.{name}" if module.strip(".") else module + name).split()[0]
        for module, names in _IMPORT.findall(text)
        for name in names.split(", ")
    ]
    return records.digest(text), imported


@cache
def _own_files() -> dict[str, Any]:
    def scan_all() -> dict[str, Any]:
        return {str(path): _scan(path) for path in PACKAGE.rglob("*.py")}

    return dict(records.remembered(f"code of {PACKAGE}", [source_digest(), sys.version], scan_all))


@cache
def _library_versions() -> dict[str, str]:
    """For each name that can be imported: the distributions that have it, with their versions."""

    def look_up() -> dict[str, str]:
        return {
            module: " ".join(sorted({f"{name}=={metadata.version(name)}" for name in names}))
            for module, names in metadata.packages_distributions().items()
            if module != "lexmt"
        }

    installed = [str(path) for folder in sys.path for path in sorted(Path(folder).glob("*-info"))]
    return dict(records.remembered(f"libraries of {sys.prefix}", installed, look_up))
