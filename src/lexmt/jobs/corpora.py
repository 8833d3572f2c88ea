"""Reading the corpora, and keeping dev and test sentences out of training."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexmt.corpus import holdout
from lexmt.corpus.read import Parallel, load
from lexmt.corpus.sources import join, read_corpus
from lexmt.errors import InputError
from lexmt.experiment import overlap
from lexmt.languages import parse_pair

log = logging.getLogger(__name__)


def read(pair: str, specs: list[dict[str, Any]], corpus: Path, whole: Path | None = None) -> None:
    """`whole` is the training corpus, for sets that are drawn from it."""

    def part(spec: dict[str, Any]) -> Parallel:
        if "draw" in spec and whole:
            return holdout.draw(load(whole), spec["skip"], spec["draw"], spec["seed"])
        return read_corpus(spec, parse_pair(pair))

    join([part(spec) for spec in specs]).save(corpus)


def hold_out(
    pair: str,
    held: list[dict[str, Any]],
    removal: str,
    whole: Path,
    corpus: Path,
    drawn: Sequence[Path] = (),
) -> None:
    """Of the sets to keep out, `held` are in the user's files, and `drawn` come from the corpus."""
    before, sets = load(whole), overlap.held_sets(pair, held)
    own = np.stack([holdout.fingerprints(side) for side in (before.source, before.references[0])])
    after = before.take(
        np.flatnonzero(~holdout.overlapping(own, [*sets, *map(load, drawn)])).tolist()
    )
    removed = len(before.source) - len(after.source)
    if not after.source:
        raise InputError(
            "Every training pair repeats a dev or test sentence. To train on them all the same, "
            "set `corpus: {remove_overlap: false}`."
        )
    log.info("%s training pairs removed, since they repeat a dev or test sentence", f"{removed:,}")
    after.save(corpus)
    overlap.record(pair, held, removal, own.tobytes(), sets)
