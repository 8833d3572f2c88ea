"""Tokenising the training text, and the dev and test sets."""

import logging
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from lexmt.arrays import store
from lexmt.corpus.holdout import fingerprints, held_references
from lexmt.corpus.read import load, load_side
from lexmt.io.outputs import write_json
from lexmt.io.source import Source
from lexmt.text.arabic import rejoined
from lexmt.text.case import learn_casing
from lexmt.text.tokenise import folded, tokenisers

log = logging.getLogger(__name__)


def tokenise(
    pair: str, side: str, text: dict[str, Any], corpus: Path, words: Path, casing: Path
) -> None:
    cased = getattr(tokenisers(pair, text), side)(load_side(corpus, side))
    lower = folded(cased)
    store.save(lower, words)
    write_json(casing, learn_casing(cased, lower))


def tokenise_monolingual(
    pair: str,
    text: dict[str, Any],
    specs: list[dict[str, Any]],
    words: Path,
    held: Sequence[Path] = (),
) -> None:
    lines = [line for spec in specs for line in Source.from_config(spec).lines()]
    repeated = np.isin(fingerprints(lines), held_references(map(load, held), str.strip))
    log.info("%s lines removed, since they repeat a dev or test reference", f"{repeated.sum():,}")
    store.save(folded(tokenisers(pair, text).target(compress(lines, ~repeated))), words)


def tokenise_set(pair: str, text: dict[str, Any], corpus: Path, tokens: Path) -> None:
    """Once, for all that evaluate or describe it."""
    (source, target), lines = tokenisers(pair, text), load(corpus)
    cased = source(lines.source)
    sides = [folded(cased), *(folded(target(map(rejoined, one))) for one in lines.references)]
    words, *references = (list(side.words()) for side in sides)
    found = {"cased": list(cased.words()), "source": words, "references": references}
    write_json(tokens, found | {"sizes": [side.sizes for side in sides[:2]]})
