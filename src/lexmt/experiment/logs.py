"""A job's log, which is all that it says to the terminal's view, from a cluster too.

Its first line names the job, and its last says that it is done. Each message between them starts with its
level, as in `warning: `, and its further lines are indented.
"""

import logging
import re
import sys
from contextlib import suppress
from pathlib import Path
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

from lexmt.stages.stage import Stage
from lexmt.terminal import printable

_OPENING, _DONE = "lexmt job ", "done"

log, _bare = logging.getLogger("lexmt"), logging.getLogger("lexmt.job")


class _Levelled(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).strip().replace("\n", "\n  ")
        return text if record.name == _bare.name else f"{record.levelname.lower()}: {text}"


def label_of(stage: Stage) -> str:
    """Whose work it is, and its step."""
    return f"{stage.pair} {stage.label} {stage.step}" if stage.label else stage.step


def start(path: Path, label: str, threads: int) -> None:
    logging.raiseExceptions = False  # on a full disk, the job's own error says it all
    file = logging.FileHandler(path, "w", "utf-8", errors="backslashreplace")
    file.setFormatter(_Levelled())
    log.setLevel(logging.DEBUG)
    log.addHandler(file)
    _bare.debug("%s%s on %d threads", _OPENING, label, threads)


def finish() -> None:
    peaks = (getrusage(whose).ru_maxrss for whose in (RUSAGE_SELF, RUSAGE_CHILDREN))
    _bare.debug("peak memory: %d MB", max(peaks) >> 10)
    _bare.debug(_DONE)


def fail(path: Path, cause: str) -> None:
    """If the log cannot take the cause, as on a full disk, it goes to the terminal."""
    if log.handlers:
        log.error("%s", cause)
    if not (log.handlers and messages(path, "error") and _text(path).endswith("\n")):
        print(f"error: {printable(cause)}", file=sys.stderr)


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_bytes().decode(errors="replace")
    return ""


def is_ours(path: Path) -> bool:
    """Or absent, or cut short before its first words."""
    return _OPENING.startswith(_text(path)[: len(_OPENING)])


def is_done(path: Path) -> bool:
    return _text(path).endswith(f"\n{_DONE}\n")


def messages(path: Path, level: str) -> list[str]:
    found = re.findall(rf"^{level}: (.*(?:\n  .*)*)", _text(path), re.MULTILINE)
    return [text.replace("\n  ", "\n") for text in found]
