"""Reading what a config names as a corpus, whatever its format."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexmt.corpus import formats, sgml
from lexmt.corpus.formats import Message, Versions
from lexmt.corpus.read import Parallel
from lexmt.errors import InputError, NoText, map_all
from lexmt.io.files import check_same_length
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.plugins import modules_in
from lexmt.text.scripts import looks_swapped
lazy from lexmt.corpus import remote

DOWNLOADS = Path("work/downloads")

log = logging.getLogger(__name__)


def join(parts: Sequence[Parallel]) -> Parallel:
    """Several corpora, one after another. All keep as many references as each of them has."""
    references = zip(*(part.references for part in parts), strict=False)
    return Parallel(
        [line for part in parts for line in part.source],
        [[line for piece in pieces for line in piece] for pieces in references],
    )


def read_corpus(spec: dict[str, Any], pair: Pair) -> Parallel:
    """`spec` is as `locate` returns it."""
    if "parts" in spec:
        return _read_folder(spec, pair)
    if "url" in spec or "sacrebleu" in spec:
        spec = spec | _fetched(spec, pair)
    if "path" in spec:
        file, name = Source.from_json(spec), spec["path"]
        sources, references = file.reader(modules_in(formats), "table").read(file, pair)
    else:
        name = f"{spec['source'][0]} and {spec['target'][0]}"
        sources, references = _read_files(spec, pair)
    if (number := spec.get("reference", 1)) > len(sources):
        raise InputError(
            f"{name}: `reference` is {number}, but {pair.source} has {len(sources)} versions."
        )
    source = sources[number - 1]
    if not any(map(str.strip, source)) or not any(map(str.strip, references[0])):
        raise NoText(f"{name}: there is no text for {pair}.")
    if looks_swapped(source, references[0], pair):
        raise InputError(
            f"{name}: by their scripts, the two sides are swapped for {pair}. Exchange the files or, "
            "for a table, give the setting `languages`."
        )
    return Parallel(source, references)


def _read_folder(spec: dict[str, Any], pair: Pair) -> Parallel:
    def read_part(part: dict[str, Any]) -> Parallel | None:
        try:
            corpus = read_corpus(part, pair)
        except NoText as error:
            log.info("passed over %s", error)
            return None
        if part.get("unlabelled"):
            raise InputError(
                f"{part['path']}: neither it nor its path says which of the folder's languages it has. "
                "Name the language in its header."
            )
        return corpus

    if not (parts := list(filter(None, map_all(read_part, spec["parts"])))):
        raise NoText(f"{spec['folder']}: none of its files has any text for {pair}.")
    corpus = join(parts)
    log.info("%s: %s pairs from %s files", spec["folder"], f"{len(corpus.source):,}", len(parts))
    return corpus


def read_messages(spec: dict[str, Any], pair: Pair) -> Iterator[Message]:
    """Those of the corpus's files that are catalogues."""
    for part in (part for part in spec.get("parts", [spec]) if "path" in part):
        file = Source.from_json(part)
        reader = file.reader(modules_in(formats), "table")
        with suppress(NoText):
            yield from reader.messages(file, pair) if hasattr(reader, "messages") else ()


def _fetched(spec: dict[str, Any], pair: Pair) -> dict[str, Any]:
    if "url" in spec:
        return {"path": remote.download(spec["url"], spec["sha256"], DOWNLOADS)}
    return dict(
        zip(("source", "target"), remote.sacrebleu_files(spec["sacrebleu"], pair), strict=True)
    )


def _read_files(spec: dict[str, Any], pair: Pair) -> Versions:
    """One or more files for each language: line-aligned, or SGML."""
    sides = [
        [Source.from_json(spec | {"path": p}) for p in spec[key]] for key in ("source", "target")
    ]
    versions: Versions = [], []
    lengths, order = {}, None
    for files, language, found in zip(sides, pair, versions, strict=True):
        for file in files:
            if sgml.recognises(file):
                parts = sgml.read_versions(file, language)
                order = order or parts[0]
                found += [sgml.in_order(part, order, file) for part in parts]
            else:
                found.append(list(file.lines()))
            lengths[str(file.path)] = len(found[-1])
    check_same_length(lengths)
    return versions
