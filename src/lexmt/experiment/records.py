"""Small records under `STATE`. One that a crash has cut short counts as missing."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexmt.experiment import STATE


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def record_path(kind: str, name: str | os.PathLike[str]) -> Path:
    (STATE / kind).mkdir(parents=True, exist_ok=True)
    return STATE / kind / digest(os.fspath(name))


def read(kind: str, name: str | os.PathLike[str]) -> Any:
    with suppress(OSError, ValueError):
        return json.loads(record_path(kind, name).read_bytes())
    return None


def write(kind: str, name: str | os.PathLike[str], value: Any) -> None:
    record_path(kind, name).write_text(json.dumps(value))


def remembered(folder: Path, name: Path, state: Any, compute: Callable[[], Any]) -> Any:
    """What `compute` gave the last time, if `state` was the same then."""
    path = folder / digest(str(name))
    with suppress(OSError, ValueError):
        before, value = json.loads(path.read_bytes())
        if before == digest(state):
            return value
    value = compute()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps([digest(state), value]))
    return value


def status(path: Path) -> list[int]:
    """It changes with any write, even one that restores the file's date."""
    found = path.stat()
    return [found.st_size, found.st_mtime_ns, found.st_ctime_ns]
