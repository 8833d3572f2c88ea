"""Calling a stage's function. Its annotations say how each argument is loaded.

A named tuple of arrays opens memory-mapped, a polars `DataFrame` or `LazyFrame` is a table, a `Path`
is the result's own folder, and all else is JSON. What the function returns is saved in the same way.
A function that takes `out` writes there itself, and one that takes `threads` is told its share.
"""

import inspect
from annotationlib import Format
from collections.abc import Callable, Mapping
from pathlib import Path
from types import NoneType
from typing import Any, Union, get_args, get_origin

lazy import polars as pl

from lexmt.io.outputs import load_json, write_json
from lexmt.plugins import definition
from lexmt.stages.stage import RESULT
lazy from lexmt.arrays import store

_TABLE, _VALUE = "table.parquet", "value.json"


def run(function: str, arguments: Mapping[str, Any], out: Path, threads: int) -> None:
    """`function` is "module:name", and `out` does not exist yet."""
    result = call(definition(function), arguments, out=out, threads=threads)
    if not out.exists():
        save(result, out)


def call(function: Callable[..., Any], arguments: Mapping[str, Any], **offered: Any) -> Any:
    """Of the `offered` arguments, it gets only those that it names."""
    parameters = inspect.signature(function, annotation_format=Format.FORWARDREF).parameters
    kinds = {name: parameter.annotation for name, parameter in parameters.items()}
    given = {name: converted(value, kinds.get(name)) for name, value in arguments.items()}
    return function(**given, **{name: offered[name] for name in offered if name in kinds})


def converted(value: Any, kind: Any) -> Any:
    """JSON, and the results that it refers to, as the type `kind`."""
    origin, inner = get_origin(kind), get_args(kind)
    if value is None or kind is Any:
        return value
    if origin is Union:
        return converted(value, next(one for one in inner if one is not NoneType))
    if isinstance(value, dict) and RESULT in value:
        return load(kind, Path(value[RESULT]))
    if kind is Path and isinstance(value, str):
        return Path(value)
    if hasattr(kind, "from_json") and isinstance(value, dict | list | str):
        if isinstance(value, dict):
            value = {key: converted(one, None) for key, one in value.items()}
        return kind.from_json(value)
    if hasattr(kind, "_fields") and isinstance(value, dict):
        return call(kind, value)
    if isinstance(value, dict) and len(inner) == 2:
        return {key: converted(one, inner[1]) for key, one in value.items()}
    if isinstance(value, list) and len(inner) == 1:
        return [converted(one, inner[0]) for one in value]
    return value


def load(kind: Any, path: Path) -> Any:
    """`path` is a stage's folder, or a field in it."""
    if kind is Path:
        return path
    if (path / _TABLE).exists():
        table = pl.scan_parquet(path / _TABLE, glob=False)
        return table if kind is pl.LazyFrame else table.collect()
    if hasattr(kind, "load"):
        return kind.load(path)
    for file in (path / _VALUE, path.with_name(f"{path.name}.json")):
        if file.exists():
            return load_json(file)
    return store.load(kind, path)


def save(result: Any, folder: Path) -> None:
    if hasattr(result, "save"):
        result.save(folder)
    elif hasattr(result, "_fields"):
        store.save(result, folder)
    else:
        folder.mkdir()
        if hasattr(result, "lazy"):
            result.lazy().collect().write_parquet(folder / _TABLE, compression="lz4")
        else:
            write_json(folder / _VALUE, result)
