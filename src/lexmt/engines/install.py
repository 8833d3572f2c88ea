"""Finding the user's install of Moses and GIZA."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexmt.errors import InputError
from lexmt.stages.files import UserFile

LM_PROGRAMS = ["bin/lmplz", "bin/build_binary"]
TABLE_PROGRAMS = ["bin/extract", "bin/score", "bin/consolidate", "bin/lexical-reordering-score"]
TABLE_PROGRAMS += ["scripts/training/train-model.perl"]
_TUNERS = {"mira": "bin/kbmira", "mert": "bin/mert"}
_ALIGNERS = {"mgiza": "snt2cooc", "GIZA++": "snt2cooc.out"}  # and the helper that comes with each
_PLAIN_PATH = re.compile(r"[A-Za-z0-9_./+@-]*")
_GIZA_LIMITS = {"max_length": 100, "max_ratio": 9}  # it would cut a longer pair short


def decoding_programs(settings: Mapping[str, Any]) -> list[str]:
    tuning = ["scripts/training/mert-moses.pl", "bin/extractor", _TUNERS[settings["tuner"]]]
    return [f"bin/{settings['decoder']}", *tuning]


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
    for name in (*LM_PROGRAMS, *TABLE_PROGRAMS, *decoding_programs(settings)):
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


def giza_files(settings: Mapping[str, Any]) -> list[UserFile]:
    """As a stage's argument, so that another build of a program reruns it."""
    return list(map(UserFile, giza_programs(settings)))


def moses_files(settings: Mapping[str, Any], names: list[str]) -> list[UserFile]:
    return [UserFile(Path(settings["root"], name)) for name in names]
