"""Reading the user's files before a run, so that all the bad ones are named at once."""

import logging
from collections.abc import Callable, Iterator, Set

from lexmt.errors import map_all
from lexmt.io.settings import Config
from lexmt.io.source import Source
from lexmt.languages import Pair, parse_pair
from lexmt.process import source_digest
from lexmt.stages import records
from lexmt.stages.files import UserFile, megabytes, with_files
from lexmt.stages.stage import arguments_in, replaced
lazy from lexmt.corpus.sources import read_corpus
lazy from lexmt.lexicon.read import read_file, read_lexicons

LARGEST = 50  # megabytes of text; more is left to the job that reads it, which may be on a cluster
Reader = Callable[[list[Config], Pair], None]


def check_files(pairs: Config, used: Set[str] | None = None) -> None:
    """Those of the config's `pairs`, or only those whose paths are `used`. A sound file is read once."""
    logging.disable()  # the jobs say what they skip
    try:
        map_all(lambda one: _check(*one, used), _readings(pairs))
    finally:
        logging.disable(logging.NOTSET)


def _readings(pairs: Config) -> Iterator[tuple[Reader, list[Config], Pair]]:
    for name, files in pairs.items():
        pair = parse_pair(name)
        for specs in (files["train"], files["dev"], *files["test"].values()):
            for spec in specs:
                yield _read_corpus, [spec], pair
        for specs in (files["lexicon"], *files["lexicons"].values()):
            if _is_small(specs):
                yield _read_lexicons, specs, pair
            else:
                yield from ((_read_lexicon_file, [spec], pair) for spec in specs)
        yield from ((_read_text, [spec], pair) for spec in files["monolingual"])


def _paths(specs: list[Config]) -> list[str]:
    found = arguments_in(list(map(with_files, specs)))
    return [one.value for one in found if isinstance(one, UserFile)]


def _is_small(specs: list[Config]) -> bool:
    return megabytes(_paths(specs)) <= LARGEST


def _check(read: Reader, specs: list[Config], pair: Pair, used: Set[str] | None) -> None:
    paths = _paths(specs)
    if paths and _is_small(specs) and (used is None or set(paths) <= used):
        what = [read.__name__, pair, replaced(list(map(with_files, specs)), "identity")]
        records.remembered(f"check of {what}", source_digest(), lambda: read(specs, pair))


# The readers are slow to load, and a run of files that were checked before does without them.


def _read_corpus(specs: list[Config], pair: Pair) -> None:
    read_corpus(specs[0], pair)


def _read_lexicons(specs: list[Config], pair: Pair) -> None:
    read_lexicons(list(map(Source.from_json, specs)), pair)


def _read_lexicon_file(specs: list[Config], pair: Pair) -> None:
    read_file(Source.from_json(specs[0]), pair)


def _read_text(specs: list[Config], pair: Pair) -> None:
    for _ in Source.from_json(specs[0]).blocks():
        pass
