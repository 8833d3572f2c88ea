"""From what a config says of a corpus to the files that hold it."""

import re
from pathlib import Path

from lexmt.errors import InputError, suggest
from lexmt.io.files import COMPRESSIONS


def missing(path: Path) -> InputError:
    """Names the nearest file that does exist."""
    folder = next(parent for parent in path.absolute().parents if parent.is_dir())
    wanted = path.absolute().relative_to(folder).parts[0]
    names = [entry.name for entry in folder.iterdir()]
    hint = suggest(wanted, names) if names else ""
    return InputError(f"there is no file {path}. {hint if hint.startswith('Did') else ''}".strip())


def versions(prefix: Path, language: str) -> list[Path]:
    """`PREFIX.pl`, then `PREFIX.pl.1`, `PREFIX.pl.2` and so on, each compressed or not."""
    endings = "|".join(map(re.escape, COMPRESSIONS))
    pattern = re.compile(rf"{re.escape(prefix.name)}\.(?i:{language}(?:\.(\d+))?(?:{endings})?)")
    found: dict[int, Path] = {}
    for path in sorted(prefix.parent.iterdir()) if prefix.parent.is_dir() else ():
        if (match := pattern.fullmatch(path.name)) and path.is_file():
            number = int(match[1] or -1)
            if number in found:
                raise InputError(f"both {found[number]} and {path.name} exist. Remove one.")
            found[number] = path
    if not found:
        raise missing(prefix.with_name(f"{prefix.name}.{language}"))
    return [found[number] for number in sorted(found)]
