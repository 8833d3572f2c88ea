"""A phrase index of system format 1, which has four bytes for each count of a target phrase."""

from pathlib import Path

import numpy as np

from lexmt.arrays import store
from lexmt.engines.builtin.phrases.corpus import MANY, AlignedCorpus, table_of_counts
from lexmt.engines.builtin.phrases.index import PhraseIndex


def index_of_format_1(folder: Path) -> PhraseIndex:
    corpus = store.load(AlignedCorpus, folder / "corpus", many_counts=None)
    wide = corpus.target_counts
    positions, columns = np.nonzero(wide >= MANY)
    spans = np.column_stack([positions, columns + 1, wide[positions, columns]])
    narrow = np.minimum(wide, MANY, out=np.empty(wide.shape, np.uint8), casting="unsafe")
    many = table_of_counts(corpus.target.tokens, spans)
    return store.load(
        PhraseIndex, folder, corpus=corpus._replace(target_counts=narrow, many_counts=many)
    )
