"""A digest of the code that each job can reach, so that an upgrade reruns the stages it touches.

It follows names from a job's function through the package's top-level definitions. Comments,
docstrings and layout do not count. Nor do most libraries: only those that bring rules or data.
"""

import ast
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

from lexmt.experiment import records

PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("opencc", "rjieba", "sacrebleu", "sacremoses", "simplemma", "wordfreq")
_NO_EFFECT = ("lexmt.errors", "lexmt.process", "lexmt.progress", "lexmt.arrays.cache")


def code_digest(job: str) -> str:
    """Of a job such as `training.align`."""
    return _digests()[f"lexmt.jobs.{job}"]


@cache
def _digests() -> dict[str, str]:
    files = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("*/templates/*")])
    versions = {name: metadata.version(name) for name in _LIBRARIES}
    state = [versions, {str(path): records.status(path) for path in files}]
    folder = user_cache_path("lexmt") / "code"
    return dict(records.remembered(folder, PACKAGE, state, lambda: _Graph(files, versions).jobs()))


class _Graph:
    """For each dotted name: its text, and the names that it uses."""

    def __init__(self, files: list[Path], versions: dict[str, str]) -> None:
        self.texts = dict(versions)
        self.uses: dict[str, set[str]] = {name: set() for name in versions}
        self.templates = {path.name: path for path in files if path.suffix != ".py"}
        for path in (path for path in files if path.suffix == ".py"):
            parts = path.relative_to(PACKAGE).with_suffix("").parts
            module = ".".join(["lexmt", *parts]).removesuffix(".__init__")
            if module not in _NO_EFFECT:
                self._add_module(module, ast.parse(path.read_bytes()))

    def _add_module(self, module: str, tree: ast.Module) -> None:
        scope = dict(_imports(tree))
        for name, origin in scope.items():  # another module may import it from here
            self.texts[f"{module}.{name}"], self.uses[f"{module}.{name}"] = "", {origin}
        scope |= {name: f"{module}.{name}" for node in tree.body for name in _defined(node)}
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
                node.body = node.body[1:] or [ast.Pass()]
        for node in tree.body:
            text, used = ast.unparse(node), set(_used(node, scope))
            if any(name in text for name in self.templates):
                text += "".join(path.read_text("utf-8") for path in self.templates.values())
            for name in (scope[name] for name in _defined(node)):
                self.texts[name] = self.texts.get(name, "") + text
                self.uses.setdefault(name, set()).update(used)

    def _meant(self, name: str) -> list[str]:
        """The definition that a name lies in or, for a whole module or package, all of its own."""
        parts = name.split(".")
        around = (".".join(parts[:end]) for end in range(1, len(parts) + 1))
        return [one for one in around if one in self.texts] or [
            one for one in self.texts if one.startswith(f"{name}.")
        ]

    def jobs(self) -> dict[str, str]:
        meant, found = cache(self._meant), {}
        for job in (name for name in self.texts if name.startswith("lexmt.jobs.")):
            reached, pending = set(), {job}
            while pending:
                reached |= pending
                pending = {m for name in pending for used in self.uses[name] for m in meant(used)}
                pending -= reached
            found[job] = records.digest(sorted({self.texts[name] for name in reached} - {""}))
        return found


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((one.asname or one.name, prefix + one.name) for one in node.names)


def _defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    names = (name for name in ast.walk(node) if isinstance(name, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _used(node: ast.AST, scope: dict[str, str]) -> Iterator[str]:
    match node:
        case ast.Attribute(ast.Name(name), attribute) if name in scope:
            yield f"{scope[name]}.{attribute}"
        case ast.Name(name) if name in scope:
            yield scope[name]
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _used(child, scope)
