"""The shell command of a job, and the warm process from which local jobs start."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from lexmt.process import PACKAGE
from lexmt.stages import STATE

ENVIRONMENT = str(PACKAGE / "envs/lexmt.yaml")
_WARM = "LEXMT_WARM"  # the variable that has its socket


def command(in_conda: bool) -> str:
    """The job comes on standard input, which has no limit of length."""
    os.environ.update(LEXMT_PYTHON=sys.executable, LEXMT_CLIENT=str(PACKAGE / "jobs/client.py"))
    if in_conda:
        program = f"PYTHONPATH={_package_alone()} python -P -m lexmt.jobs"
    else:
        program = '"$LEXMT_PYTHON" -I -S "$LEXMT_CLIENT"'
    return f"{program} {{threads}} {{log:q}} <<< {{params.job:q}}"


def keep_warm(wanted: bool) -> None:
    """Start the warm process, which ends with this one. Without it, each job starts afresh."""
    os.environ.pop(_WARM, None)  # a job on a cluster inherits the run's
    if not wanted:
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX) as listener:
        address = os.path.join(tempfile.mkdtemp(prefix="lexmt-"), "jobs")  # only this user's
        try:
            listener.bind(address)
        except OSError:  # as when the path is too long for a socket
            os.rmdir(os.path.dirname(address))
            raise
        listener.listen(1024)
        server = [sys.executable, "-P", "-m", "lexmt.jobs.warm", str(listener.fileno())]
        lifeline, _ = os.pipe()  # its other end stays open for as long as this process lives
        subprocess.Popen(server, stdin=lifeline, pass_fds=[listener.fileno()])
        os.environ[_WARM] = address


def _package_alone() -> Path:
    """A folder that has just this lexmt. The conda environment has only its libraries."""
    link = STATE / "package/lexmt"
    link.parent.mkdir(parents=True, exist_ok=True)
    if link.resolve() != PACKAGE.resolve():
        link.unlink(missing_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(PACKAGE)
    return link.parent
