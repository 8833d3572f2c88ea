"""Running the user's own programs. A command is a list of arguments, and never meets a shell."""

import logging
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from lexmt.errors import InputError

_TAIL = 15  # lines of a failed program's log that are shown

log = logging.getLogger(__name__)


def run_program(
    command: Sequence[object],
    folder: Path,
    stdin: Path | str | None = None,
    stdout: Path | str | None = None,
    variables: Mapping[str, str] | None = None,
) -> None:
    """It runs in `folder`, where the names of its input and output files start too."""
    words = [str(word) for word in command]
    log.debug("running %s", words)
    with ExitStack() as files:
        messages = files.enter_context(tempfile.TemporaryFile())
        given = files.enter_context((folder / stdin).open("rb")) if stdin else subprocess.DEVNULL
        output = files.enter_context((folder / stdout).open("wb")) if stdout else messages
        environment = {**os.environ, "PWD": str(folder.resolve()), **(variables or {})}
        try:
            status = subprocess.call(
                words, cwd=folder, stdin=given, stdout=output, stderr=messages, env=environment
            )
        except OSError as error:
            raise InputError(
                f"{words[0]} cannot be run in {folder.absolute()}: {error.strerror}."
            ) from None
        messages.seek(0)
        lines = messages.read().decode(errors="replace").splitlines()
    log.debug("%s", "\n".join(lines[-1000:]))
    if status:
        ending = "\n".join(line[:300] for line in lines[-_TAIL:])
        raise InputError(
            f"{Path(words[0]).name} failed with status {status}. Its log ends:\n{ending}"
        )
