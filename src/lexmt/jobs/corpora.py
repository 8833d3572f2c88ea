"""Reading the corpora, keeping dev and test sentences out of training, and sampling."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexmt.arrays import store
from lexmt.corpus import holdout
from lexmt.corpus.read import Parallel
from lexmt.corpus.sources import join, read_corpus
from lexmt.errors import InputError, map_all
from lexmt.io.source import Source
from lexmt.languages import Pair

log = logging.getLogger(__name__)


def read(pair: Pair, specs: list[dict[str, Any]], whole: Parallel | None = None) -> Parallel:
    """`whole` is the training corpus, for sets that are drawn from it."""

    def part(spec: dict[str, Any]) -> Parallel:
        if "draw" in spec and whole:
            return holdout.draw(whole, spec["skip"], spec["draw"], spec["seed"])
        return read_corpus(spec, pair)

    return join(map_all(part, specs))


def hold_out(whole: Parallel, drawn: list[Parallel], held: list[Parallel], out: Path) -> None:
    """Of the sets to keep out, `drawn` come from the corpus, and `held` from the user's files."""
    removed = _hold_out(whole, drawn, held, out)
    if removed == len(whole.source):
        raise InputError(
            "Every training pair repeats a dev or test sentence. To train on them all the same, "
            "set `corpus: {remove_overlap: false}`."
        )
    level = logging.WARNING if removed else logging.INFO
    log.log(
        level, "%s training pairs removed, since they repeat a dev or test sentence", f"{removed:,}"
    )


def hold_out_monolingual(
    sources: list[Source], drawn: list[Parallel], held: list[Parallel], out: Path
) -> None:
    text = Parallel([line for source in sources for line in source.lines()], [])
    removed = _hold_out(text, drawn, held, out)
    log.log(
        logging.WARNING if removed else logging.INFO,
        "%s monolingual lines removed, since they repeat a dev or test reference",
        f"{removed:,}",
    )


def _hold_out(
    text: Parallel, drawn: Sequence[Parallel], held: Sequence[Parallel], out: Path
) -> int:
    """Write the `corpus` that is left, and what `removes_the_same` needs. Returns the number removed."""
    sides = np.stack([holdout.fingerprints(lines) for lines in (text.source, *text.references[:1])])
    rows = np.flatnonzero(~holdout.overlapping(sides, drawn))
    sides = sides[:, rows]
    removed = holdout.overlapping(sides, held)
    out.mkdir()
    text.take(rows[~removed].tolist()).save(out / "corpus")
    store.save_array(sides, out / "fingerprints.npy")
    store.save_array(removed, out / "removed.npy")
    return len(text.source) - len(rows) + int(removed.sum())


def removes_the_same(earlier: Path, held: Sequence[Parallel]) -> bool:
    """Whether these sets would remove just the lines that an earlier stage removed."""
    removed = holdout.overlapping(np.load(earlier / "fingerprints.npy"), held)
    return np.array_equal(removed, np.load(earlier / "removed.npy"))


def sample(corpus: Parallel, size: int, seed: int) -> Parallel:
    """A larger sample with the same seed has all the pairs of a smaller one."""
    if size > len(corpus.source):
        log.warning(
            "`corpus.sample` is %s, but the corpus has %s pairs. All are used.",
            f"{size:,}",
            f"{len(corpus.source):,}",
        )
    order = np.random.default_rng(seed).permutation(len(corpus.source))
    return corpus.take(np.sort(order[:size]).tolist())
