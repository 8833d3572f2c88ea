"""One run at a time. The system drops a lock with its process, so none is ever left behind."""

import fcntl
import os
import signal
import threading
import time
import uuid
from contextlib import suppress
from pathlib import Path

from lexmt.errors import InputError
from lexmt.stages import STATE, records

_LOCK = STATE / "lock"  # it holds the id of the latest run
_RUN = "LEXMT_RUN"  # the variable in which jobs get the id of their own


def hold_results() -> None:
    """Until this process ends."""
    STATE.mkdir(exist_ok=True)
    file = os.open(_LOCK, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(f"Another run is using {Path.cwd()}. Wait for it, or stop it.") from None
    os.environ[_RUN] = uuid.uuid4().hex
    os.write(file, os.environ[_RUN].encode())
    os.fsync(file)


def hold_job(log: Path) -> None:
    """A job can outlive a run that was killed. It ends when the next begins, and its twin waits."""
    (STATE / "jobs").mkdir(parents=True, exist_ok=True)
    file = os.open(STATE / "jobs" / records.digest(str(log)), os.O_RDWR | os.O_CREAT, 0o666)
    fcntl.flock(file, fcntl.LOCK_EX)
    threading.Thread(target=_watch, daemon=True).start()


def is_superseded() -> bool:
    with suppress(KeyError, OSError):
        return os.environ[_RUN] != _LOCK.read_text()
    return False


def _watch() -> None:
    while not is_superseded():
        time.sleep(1)
    os.kill(os.getpid(), signal.SIGTERM)
