"""Reading the corpora, and keeping dev and test sentences out of training."""

import logging
from pathlib import Path
from typing import Any

from lexmt.corpus import holdout
from lexmt.corpus.read import Parallel, load, load_side
from lexmt.corpus.sources import join, read_corpus
from lexmt.errors import InputError
from lexmt.io.files import write_json
from lexmt.languages import parse_pair

log = logging.getLogger(__name__)


def read(pair: str, specs: list[dict[str, Any]], corpus: Path, whole: Path | None = None) -> None:
    """`whole` is the training corpus, for sets that are drawn from it."""

    def part(spec: dict[str, Any]) -> Parallel:
        if "draw" in spec and whole:
            return holdout.draw(load(whole), spec["skip"], spec["draw"], spec["seed"])
        return read_corpus(spec, parse_pair(pair))

    join([part(spec) for spec in specs]).save(corpus)


def hold_out(whole: Path, corpus: Path, counts: Path, held: list[Path] | None = None) -> None:
    before = load(whole)
    after = holdout.without(
        before, (line for path in held or () for line in load_side(path, "source"))
    )
    removed = len(before.source) - len(after.source)
    if not after.source:
        raise InputError(
            "Every training pair repeats a dev or test sentence. To train on them all the same, "
            "set `corpus: {remove_overlap: false}`."
        )
    log.info("%s training pairs removed, since they repeat a dev or test sentence", f"{removed:,}")
    after.save(corpus)
    write_json(counts, {"read": len(before.source), "overlap": removed})
