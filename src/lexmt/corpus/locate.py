"""From what a config says of a corpus to the files that hold it."""

import glob
import re
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from lexmt import languages
from lexmt.errors import InputError, map_all, suggest
from lexmt.io.files import COMPRESSIONS
from lexmt.languages import Pair
lazy from lexmt.corpus import folders
lazy from lexmt.corpus.remote import check_name

_WAYS = [{"path"}, {"source", "target"}, {"url", "sha256"}, {"sacrebleu"}, {"draw"}]
_GLOB = re.compile(r"[*?[]")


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
    """A corpus's settings, with whole paths: a file in `path`, or lists in `source` and `target`.

    For a `folder` or a glob, `parts` has such settings for each corpus in it.
    """
    settings = {"path": spec} if isinstance(spec, str) else dict(spec)
    ways = [way for way in _WAYS if not way.isdisjoint(settings)]
    if len(ways) != 1 or not ways[0] <= set(settings):
        raise InputError(
            f"give one of these: {'; '.join(' and '.join(sorted(way)) for way in _WAYS)}."
        )
    if "sacrebleu" in settings:
        check_name(settings["sacrebleu"], pair)
    if "source" in settings:
        sides = [listed(settings[key]) for key in ("source", "target")]
        source, target = map_all(lambda names: map_all(partial(existing, folder), names), sides)
        return settings | {"source": source, "target": target}
    if "path" not in settings:
        return settings
    given = Path(settings.pop("path")).expanduser()
    path = folder / given
    is_glob = bool(_GLOB.search(str(given))) and not path.exists()
    # `mo` was once the code of Moldovan, which is Romanian.
    is_one_side = (
        _ending(path).lower() != "mo" and languages.side_of(_ending(path), pair) is not None
    )
    if (path.is_file() or is_glob) and is_one_side:
        raise InputError(
            f"{path} holds one language. Name the corpus without its ending, .{_ending(path)}."
        )
    is_prefix = any(path.parent.glob(f"{glob.escape(path.name)}.{pair.source}*"))
    if (is_glob or path.is_dir()) and not is_prefix:
        return _several(given, folder, settings, pair)
    if path.is_file():
        return settings | {"path": str(path)}
    if path.suffix and not any(path.parent.glob(f"{glob.escape(path.name)}.*")):
        raise missing(path)
    source, target = map_all(lambda code: list(map(str, versions(path, code))), pair)
    return settings | {"source": source, "target": target}


def _several(given: Path, folder: Path, settings: dict[str, Any], pair: Pair) -> dict[str, Any]:
    path = root = folder / given
    matches = [path]
    if not path.is_dir():
        root = folder.joinpath(*takewhile(lambda part: not _GLOB.search(part), given.parts))
        patterns = [str(given), *(f"{given}.{language}*" for language in pair)]
        names = {n for one in patterns for n in glob.glob(one, root_dir=folder, recursive=True)}
        if not (matches := [folder / name for name in sorted(names)]):
            raise InputError(f"no file matches {path}.")
    files = list(dict.fromkeys(folders.files_under(matches)))
    named = "format" in settings or not path.is_dir() and given.suffix[1:].isalnum()
    if not (parts := folders.parts_of(files, root, settings, pair, named)):
        raise InputError(
            f"{path} has no corpus for {pair} among its {len(files):,} files: no catalogue, translation "
            f"memory or table, and no two files such as a.{pair.source} and a.{pair.target}."
        )
    return {"folder": str(path), "parts": parts}


def _ending(path: Path) -> str:
    return (path.with_suffix("") if path.suffix in COMPRESSIONS else path).suffix[1:]


def existing(folder: Path, name: str) -> str:
    if not (path := folder / Path(name).expanduser()).exists():
        raise missing(path)
    return str(path)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
