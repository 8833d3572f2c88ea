"""Finding and running the user's programs."""

import logging
import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from lexmt.errors import InputError

_PROGRAMS = ("lmplz", "build_binary", "extract", "score", "consolidate", "extractor")
_MOSES = [f"bin/{name}" for name in (*_PROGRAMS, "lexical-reordering-score")]
_MOSES += ["scripts/training/train-model.perl", "scripts/training/mert-moses.pl"]
_TUNERS = {"mira": "bin/kbmira", "mert": "bin/mert"}
_ALIGNERS = {"mgiza": "snt2cooc", "GIZA++": "snt2cooc.out"}  # and the helper that comes with each
_PLAIN_PATH = re.compile(r"[A-Za-z0-9_./+@-]*")
_GIZA_LIMITS = {"max_length": 100, "max_ratio": 9}  # it would cut a longer pair short
_TAIL = 15  # lines of a failed program's log that are shown

log = logging.getLogger(__name__)


def _runnable(path: Path) -> bool:
    return path.is_file() and os.access(path, os.X_OK)


def _require(path: Path) -> Path:
    if not _runnable(path):
        raise InputError(
            f"the program {path.name} is missing, or cannot be run. It was expected at {path}."
        )
    return path


def check_moses(settings: Mapping[str, Any], results: Path) -> None:
    if "root" not in settings:
        raise InputError(
            "`engine: moses` needs `moses: {root: DIR}`, the folder that has bin and scripts."
        )
    for name in (*_MOSES, _TUNERS[settings["tuner"]], f"bin/{settings['decoder']}"):
        _require(Path(settings["root"], name))
    for path in (Path(settings["root"]).resolve(), results.resolve()):
        if not _PLAIN_PATH.fullmatch(str(path)):
            raise InputError(
                f"Moses' scripts pass paths to the shell unquoted, so {path} will not do. Use a "
                "path of only ASCII letters, digits and _ . / + @ -."
            )


def giza_programs(settings: Mapping[str, Any]) -> tuple[Path, Path, Path]:
    """The aligner, which is MGIZA if the folder has it, its helper, and mkcls."""
    if "giza" not in settings:
        raise InputError(
            "`aligner: giza` needs `moses: {giza: DIR}`, the folder of GIZA++ or MGIZA."
        )
    folder = Path(settings["giza"])
    if not (name := next((name for name in _ALIGNERS if _runnable(folder / name)), None)):
        raise InputError(f"neither mgiza nor GIZA++ can be run. One was expected in {folder}.")
    return folder / name, _require(folder / _ALIGNERS[name]), _require(folder / "mkcls")


def check_giza(settings: Mapping[str, Any], corpus: Mapping[str, Any]) -> None:
    giza_programs(settings)
    for name, limit in _GIZA_LIMITS.items():
        if corpus[name] > limit:
            raise InputError(f"GIZA takes no `corpus.{name}` above {limit}.")


def run(
    command: Sequence[object], folder: Path, stdin: str | None = None, stdout: str | None = None
) -> None:
    """Run a program in `folder`, where its input and output files are too."""
    words, messages = [str(word) for word in command], folder / "messages"
    log.debug("running %s", words)
    with ExitStack() as files:
        errors = files.enter_context(messages.open("wb"))
        status = subprocess.call(
            words,
            cwd=folder,
            stdin=files.enter_context((folder / stdin).open("rb")) if stdin else subprocess.DEVNULL,
            stdout=files.enter_context((folder / stdout).open("wb")) if stdout else errors,
            stderr=errors,
            # GIZA++ crashes without USER, which containers and batch jobs often lack.
            env=os.environ | {"LC_ALL": "C", "PWD": str(folder.resolve()), "USER": "lexmt"},
        )
    lines = messages.read_text("utf-8", "replace").splitlines()
    messages.unlink()
    log.debug("%s", "\n".join(lines[-1000:]))
    if status:
        ending = "\n".join(line[:300] for line in lines[-_TAIL:])
        raise InputError(
            f"{Path(words[0]).name} failed with status {status}. Its log ends:\n{ending}"
        )
