"""Alignment with GIZA++ or MGIZA."""

from pathlib import Path
from typing import Any

import numpy as np

from lexmt.arrays import store
from lexmt.engine.align.links import Bitext
from lexmt.engine.align.symmetrise import symmetrise as grow
from lexmt.io.outputs import scratch_beside
from lexmt.moses import giza


def word_classes(side: str, moses: dict[str, Any], bitext: Path, classes: Path) -> None:
    with scratch_beside(classes) as work:
        giza.word_classes(getattr(store.load(Bitext, bitext), side), moses, work).rename(classes)


def align(
    side: str, moses: dict[str, Any], bitext: Path, classes: list[Path], links: Path, threads: int
) -> None:
    """Link each word of `side` to one of the other side."""
    step = 1 if side == "target" else -1
    source, target = store.load(Bitext, bitext)[::step]
    with scratch_beside(links) as work:
        found = giza.align_one_way(source, target, classes[::step], moses, threads, work)
    store.save_array(found, links)


def symmetrise(bitext: Path, one_way: list[Path], links: Path, threads: int) -> None:
    backward, forward = map(np.load, one_way)
    store.save(grow(store.load(Bitext, bitext), forward, backward, threads), links)
