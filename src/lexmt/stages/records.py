"""Small records. One that a crash has cut short counts as missing."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def read(path: Path) -> Any:
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    return None


def write(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


def remembered(name: str, state: Any, compute: Callable[[], Any]) -> Any:
    """What `compute` gave the last time, if `state` was the same then. The user's cache keeps it."""
    path = user_cache_path("lexmt") / "remembered" / digest(name)
    before, value = read(path) or (None, None)
    if before != digest(state):
        value = compute()
        with suppress(OSError):
            write(path, [digest(state), value])
    return value


def status(path: Path) -> list[int]:
    """It changes with any write, even one that restores the file's date."""
    found = path.stat()
    return [found.st_size, found.st_mtime_ns, found.st_ctime_ns]
