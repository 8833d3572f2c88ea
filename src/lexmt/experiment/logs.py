"""A job's log. Its first line names the job, and its last says that it is done, or gives its error."""

import logging
import re
from pathlib import Path

_OPENING, _DONE = "lexmt job ", "done"

log = logging.getLogger("lexmt")


def start(path: Path, label: str, threads: int) -> None:
    """Everything goes to the log. Progress, warnings and the cause of a failure are shown too."""
    logging.raiseExceptions = False  # on a full disk, the job's own error says it all
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.INFO)
    terminal.setFormatter(logging.Formatter("[%(label)s] %(message)s", defaults={"label": label}))
    log.setLevel(logging.DEBUG)
    log.addHandler(terminal)
    log.addHandler(logging.FileHandler(path, "w", "utf-8", errors="backslashreplace"))
    log.debug("%s%s on %d threads", _OPENING, label, threads)


def finish() -> None:
    log.debug(_DONE)


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def is_ours(path: Path) -> bool:
    """Or absent, or cut short before its first words."""
    return _OPENING.startswith(_text(path)[: len(_OPENING)])


def failure(path: Path) -> str | None:
    """Why a job failed that has started."""
    text = _text(path)
    if text.endswith(f"\n{_DONE}\n"):
        return None
    cause = re.search(r"^error: (.*)", text, re.MULTILINE | re.DOTALL)
    return cause[1].strip() if cause else "A job was stopped, or killed for its memory or time."
