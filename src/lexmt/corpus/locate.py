"""From what a config says of a corpus to the files that hold it."""

import glob
import re
from pathlib import Path
from typing import Any

from lexmt import languages
from lexmt.errors import InputError, suggest
from lexmt.io.files import COMPRESSIONS
from lexmt.languages import Pair

_WAYS = [{"path"}, {"source", "target"}, {"url", "sha256"}, {"sacrebleu"}, {"draw"}]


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


def locate(spec: str | dict[str, Any], pair: Pair, folder: Path) -> dict[str, Any]:
    """A corpus's settings, with whole paths: a file in `path`, or lists in `source` and `target`."""
    settings = {"path": spec} if isinstance(spec, str) else dict(spec)
    ways = [way for way in _WAYS if not way.isdisjoint(settings)]
    if len(ways) != 1 or not ways[0] <= set(settings):
        raise InputError(
            f"give one of these: {'; '.join(' and '.join(sorted(way)) for way in _WAYS)}."
        )
    if "sacrebleu" in settings:
        from lexmt.corpus.remote import check_name  # slow to load

        check_name(settings["sacrebleu"], pair)
    if "source" in settings:
        return settings | {
            key: [existing(folder, n) for n in listed(settings[key])]
            for key in ("source", "target")
        }
    if "path" not in settings:
        return settings
    path = folder / Path(settings.pop("path")).expanduser()
    if path.is_file() and languages.side_of(_ending(path), pair) is not None:
        raise InputError(
            f"{path} holds one language. Name the corpus without its ending, .{_ending(path)}."
        )
    if path.is_file():
        return settings | {"path": str(path)}
    if path.suffix and not any(path.parent.glob(f"{glob.escape(path.name)}.*")):
        raise missing(path)
    source, target = (list(map(str, versions(path, language))) for language in pair)
    return settings | {"source": source, "target": target}


def _ending(path: Path) -> str:
    return (path.with_suffix("") if path.suffix in COMPRESSIONS else path).suffix[1:]


def existing(folder: Path, name: str) -> str:
    if not (path := folder / Path(name).expanduser()).exists():
        raise missing(path)
    return str(path)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
