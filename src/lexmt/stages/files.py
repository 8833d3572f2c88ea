"""The user's files, as arguments of stages. Their contents count; their dates and folders do not."""

import glob
import hashlib
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from lexmt.io.files import COMPRESSIONS
from lexmt.stages import records
from lexmt.stages.stage import Argument, Stage, Unkeyed

_PACKED = (*COMPRESSIONS, ".zip", ".tgz", ".xlsx", ".ods", ".parquet")
_EXPANSION = 4


class UserFile(Argument):
    """A file or a folder. Its name counts too, since a format or a language may be read from it."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)

    @property
    def value(self) -> str:
        return str(self.path)

    @cached_property
    def statuses(self) -> dict[str, list[int]]:
        """Of each file that is read with it. A job fails if one has changed since planning."""
        files = _with_companions(self.path)
        return {str(file): records.status(file) for file in files if file.is_file()}

    @cached_property
    def checksums(self) -> dict[str, str]:
        return {name: _checksum(name, tuple(status)) for name, status in self.statuses.items()}

    @cached_property
    def identity(self) -> Any:
        start = self.path if self.path.is_dir() else self.path.parent
        return {str(Path(name).relative_to(start)): sha for name, sha in self.checksums.items()}


def with_files(spec: Mapping[str, Any]) -> dict[str, Any]:
    """The checked settings of a corpus or a lexicon, with each path as a `UserFile`."""
    if "parts" in spec:
        return {"folder": Unkeyed(spec["folder"]), "parts": list(map(with_files, spec["parts"]))}
    lists = {key: list(map(UserFile, spec[key])) for key in ("source", "target") if key in spec}
    return {**spec, **lists, **({"path": UserFile(spec["path"])} if "path" in spec else {})}


def user_files(stage: Stage) -> list[UserFile]:
    return [one for inner in stage.inputs.values() for one in inner if isinstance(one, UserFile)]


def megabytes(paths: Iterable[str]) -> float:
    """Once unpacked, roughly. A file that is yet to be made counts as empty."""
    total = 0
    for path in (Path(str(name)) for name in paths):
        for file in filter(Path.is_file, path.rglob("*") if path.is_dir() else [path]):
            total += file.stat().st_size * (_EXPANSION if file.name.endswith(_PACKED) else 1)
    return total / 1e6


def _with_companions(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(path.rglob("*"))
    if dictd := re.match(r"(.*)\.(?:index|dict)\b", path.name):
        return sorted(path.parent.glob(f"{glob.escape(dictd[1])}.[id]*"))
    return [path]


@lru_cache(1 << 16)
def _checksum(name: str, status: tuple[int, ...]) -> str:
    def compute() -> str:
        with open(name, "rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    with suppress(OSError):
        return str(records.remembered(f"checksum of {name}", status, compute))
    return ""  # the job that reads it will say what is wrong
