"""The shell command of a job."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from lexmt.experiment import STATE
from lexmt.experiment.code import PACKAGE, code_digest

ENVIRONMENT = str(PACKAGE / "envs/lexmt.yaml")


def command(job: str, in_conda: bool) -> str:
    """Snakemake reruns a job whose command has changed, so it has the digest of the job's code.

    It has no path, for the same reason. The settings come on standard input, which has no limit.
    """
    os.environ["LEXMT_PYTHON"] = sys.executable
    python = f"PYTHONPATH={_package_alone()} python" if in_conda else '"$LEXMT_PYTHON"'
    call = f"{python} -P -m lexmt.jobs {job} {{threads}} {{log:q}}"
    return f"CODE={code_digest(job)} {call} <<< [{{params.files:q}},{{params.settings:q}}]"


def _package_alone() -> Path:
    """A folder that has just this lexmt. The conda environment has only its libraries."""
    link = STATE / "package/lexmt"
    link.parent.mkdir(parents=True, exist_ok=True)
    if link.resolve() != PACKAGE.resolve():
        link.unlink(missing_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(PACKAGE)
    return link.parent
