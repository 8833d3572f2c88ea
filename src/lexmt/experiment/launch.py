"""The shell command of a job."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from lexmt.process import PACKAGE
from lexmt.stages import STATE

ENVIRONMENT = str(PACKAGE / "envs/lexmt.yaml")


def command(in_conda: bool) -> str:
    """The job comes on standard input, which has no limit of length."""
    os.environ["LEXMT_PYTHON"] = sys.executable
    python = f"PYTHONPATH={_package_alone()} python" if in_conda else '"$LEXMT_PYTHON"'
    return f"{python} -P -m lexmt.jobs {{threads}} {{log:q}} <<< {{params.job:q}}"


def _package_alone() -> Path:
    """A folder that has just this lexmt. The conda environment has only its libraries."""
    link = STATE / "package/lexmt"
    link.parent.mkdir(parents=True, exist_ok=True)
    if link.resolve() != PACKAGE.resolve():
        link.unlink(missing_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(PACKAGE)
    return link.parent
