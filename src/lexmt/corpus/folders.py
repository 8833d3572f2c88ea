"""Which files of a folder or a glob are a pair's corpus."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexmt import languages
from lexmt.corpus.formats import gettext, tmx, wmt, xliff
from lexmt.errors import InputError
from lexmt.io.catalogues.po import installed_language
from lexmt.io.catalogues.xliff import SUFFIXES
from lexmt.io.files import COMPRESSIONS
from lexmt.io.source import WORKBOOKS, Source
from lexmt.languages import Pair
from lexmt.stages import STATE

Spec = dict[str, Any]
_TAG = r"[a-z]{2,3}(?:[_-](?:[A-Z]{2}|[A-Z][a-z]{3}|\d{3}))*(?:@\w+)?"
_LAST_TAG = re.compile(rf"(?:^|[._-])({_TAG})$")
_ONE_SIDE = re.compile(rf"(.+)\.({_TAG})(?:\.(\d+))?(?:{'|'.join(COMPRESSIONS)})?")
_CATALOGUES = {**dict.fromkeys((".po", ".mo", ".gmo"), gettext), **dict.fromkeys(SUFFIXES, xliff)}
_TABLES = (".tsv", ".csv", *WORKBOOKS)


def files_under(paths: Iterable[Path]) -> Iterator[Path]:
    """At any depth, but for hidden ones, Excel's lock files, and an experiment's results."""
    for path in paths:
        if path.is_file():
            yield path
        for folder, folders, names in os.walk(path):
            visible = (name for name in folders if not name.startswith("."))
            folders[:] = sorted(name for name in visible if not Path(folder, name, STATE).exists())
            yield from (Path(folder, n) for n in sorted(names) if not n.startswith((".", "~$")))


def parts_of(files: list[Path], root: Path, settings: Spec, pair: Pair, named: bool) -> list[Spec]:
    """The corpora among files under `root`. If they are `named` by their ending, any may be a table."""
    sources, labelled = [], {}
    tags = _tags_in_paths(files, root, pair)
    for source in (Source.from_json(settings | {"path": path}) for path in files):
        if source.suffix in _CATALOGUES:
            labelled[source.path] = _language(source, tags[source.path])
        elif _is_corpus(source, tags[source.path], pair, named):
            sources.append(source.path)
    aligned = list(_line_aligned(files, pair))
    sides = {name for spec in aligned for name in (*spec["source"], *spec["target"])}
    whole = [{"path": str(path)} for path in sources if str(path) not in sides]
    return [settings | spec for spec in (*_catalogues(labelled, settings, pair), *whole, *aligned)]


def _tags_in_paths(files: list[Path], root: Path, pair: Pair) -> dict[Path, list[str]]:
    """Those that end a file's name, or are a folder's, nearest first.

    `mt` or `os` is seldom a language, so a single tag counts only if it is the pair's.
    """
    found = {}
    for path in files:
        stem = Path(_unpacked(path)).stem
        names = [*_LAST_TAG.findall(stem), *path.relative_to(root.parent).parts[-2::-1]]
        found[path] = [name for name in names if _is_tag(name, pair)]
    every = {tag for tags in found.values() for tag in tags}
    used = len(every) > 1 or any(languages.side_of(tag, pair) is not None for tag in every)
    return found if used else dict.fromkeys(files, [])


def _is_tag(name: str, pair: Pair) -> bool:
    """Many words, such as `new`, are codes of three letters, so only the pair's own count."""
    if not re.fullmatch(_TAG, name):
        return False
    is_known = len(languages.subtags(name)[0]) == 2 and languages.tag_of(name) is not None
    return is_known or languages.side_of(name, pair) is not None


def _unpacked(path: Path) -> str:
    return path.stem if path.suffix.lower() in COMPRESSIONS else path.name


def _language(source: Source, tags: list[str]) -> str | None:
    """That of a catalogue's translations. Its path is a better guide than its header, which is copied."""
    if installed := installed_language(source.path):
        return installed
    declared = None
    with suppress(InputError):  # if the file is the pair's, reading it says what is wrong
        declared = _CATALOGUES[source.suffix].declared_language(source)
    agreeing = [tag for tag in tags if declared and languages.distance(declared, tag) is not None]
    whole_name = [tag for tag in tags if tag == Path(_unpacked(source.path)).stem]
    return next(filter(None, (*agreeing, *whole_name, declared, *tags)), None)


def _catalogues(labelled: dict[Path, str | None], settings: Spec, pair: Pair) -> Iterator[Spec]:
    """Those in the nearest variety of the pair's language, and not a MO file beside its PO file."""
    tags = dict.fromkeys(filter(None, labelled.values()))
    wanted = [
        tag
        for side, code in enumerate(pair)
        for tag in languages.closest(
            code, (tag for tag in tags if languages.side_of(tag, pair) == side)
        )
    ]
    for path, tag in labelled.items():
        if path.suffix in (".mo", ".gmo") and path.with_suffix(".po") in labelled:
            continue
        if tag in wanted:
            original = settings.get("languages", ["en"])[0]
            is_xliff = Source(path).suffix in SUFFIXES and "languages" not in settings
            yield {"path": str(path)} | ({} if is_xliff else {"languages": [original, tag]})
        elif not tag:
            # Among several languages it is sound only if it is a template, with no translations.
            yield {"path": str(path), "unlabelled": len(wanted) < len(tags)}


def _is_corpus(source: Source, tags: list[str], pair: Pair, named: bool) -> bool:
    """A table is none if its name, such as `news.en-fr.tsv`, or its folder has other languages."""
    if source.suffix == ".xml":
        return any(module.recognises(source) for module in (tmx, wmt, xliff))
    if source.suffix in (".tmx", ".zip"):
        return True
    codes = source.named_languages or tags[:1]
    fits = all(languages.side_of(code, pair) is not None for code in codes)
    return fits and (named or source.suffix in _TABLES)


def _line_aligned(files: list[Path], pair: Pair) -> Iterator[Spec]:
    """`NAME.en` with `NAME.pl`, and any further references."""
    found: dict[Path, dict[str, list[tuple[int, str]]]] = defaultdict(lambda: defaultdict(list))
    for path in files:
        if match := _ONE_SIDE.fullmatch(path.name):
            found[path.with_name(match[1])][match[2]].append((int(match[3] or -1), str(path)))
    for versions in found.values():
        tags = [languages.closest(code, versions)[:1] for code in pair]
        if all(tags) and tags[0] != tags[1]:
            source, target = ([name for _, name in sorted(versions[tag])] for (tag,) in tags)
            yield {"source": source, "target": target}
