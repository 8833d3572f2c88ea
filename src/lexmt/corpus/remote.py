"""Corpora that are fetched: by address and checksum, or by their name in sacreBLEU."""

from pathlib import Path
from urllib.parse import urlsplit

import pooch
from sacrebleu.dataset import DATASETS

from lexmt import languages
from lexmt.errors import InputError, suggest
from lexmt.languages import Pair


def download(url: str, sha256: str, folder: Path) -> Path:
    name = Path(urlsplit(url).path).name
    try:
        return Path(
            pooch.retrieve(url, f"sha256:{sha256.lower()}", f"{sha256[:12]}-{name}", folder)
        )
    except (OSError, ValueError) as error:
        raise InputError(f"{name} could not be fetched: {error}") from None


def check_name(name: str, pair: Pair) -> str:
    """The direction in which sacreBLEU has the test set: the pair's own, or the reverse."""
    if name not in DATASETS:
        raise InputError(f"sacreBLEU has no test set '{name}'. {suggest(name, DATASETS)}")
    codes = [languages.base(code) for code in pair]
    for direction in ("-".join(codes), "-".join(codes[::-1])):
        if direction in DATASETS[name].langpairs:
            return direction
    raise InputError(
        f"sacreBLEU's {name} has no {pair}. It has: {', '.join(DATASETS[name].langpairs)}."
    )


def sacrebleu_files(name: str, pair: Pair) -> tuple[list[str], list[str]]:
    """The files in the source language, and in the target. sacreBLEU fetches them on first use."""
    direction = check_name(name, pair)
    try:
        sides = (
            [DATASETS[name].get_source_file(direction)],
            DATASETS[name].get_reference_files(direction),
        )
    except OSError as error:
        raise InputError(f"sacreBLEU's {name} could not be fetched: {error}") from None
    forward = direction.startswith(f"{languages.base(pair.source)}-")
    return sides if forward else (sides[1], sides[0])
