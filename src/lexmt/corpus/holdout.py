"""Keeping dev and test sentences out of the training data, and drawing them from it."""

import hashlib
import unicodedata
from collections.abc import Iterable
from itertools import compress

import numpy as np

from lexmt.arrays import Array
from lexmt.corpus.read import Parallel
from lexmt.errors import InputError


def _essence(line: str) -> str:
    """Two lines are the same sentence if they differ only in case and spacing."""
    return "".join(unicodedata.normalize("NFC", line).casefold().split())


def fingerprints(lines: Iterable[str]) -> Array:
    """uint64 [lines], equal for the same sentence."""
    digests = (hashlib.blake2s(_essence(line).encode(), digest_size=8).digest() for line in lines)
    return np.frombuffer(b"".join(digests), np.uint64)


def without(corpus: Parallel, own: Array, sentences: Iterable[str]) -> Parallel:
    """The pairs whose source is none of `sentences`. `own` are the sources' fingerprints."""
    keep = (~np.isin(own, fingerprints(filter(str.strip, sentences)))).tolist()
    return Parallel(
        list(compress(corpus.source, keep)), [list(compress(corpus.references[0], keep))]
    )


def draw(corpus: Parallel, skip: int, count: int, seed: int) -> Parallel:
    """`count` pairs with distinct sources, from one seeded order, after its first `skip`."""
    pairs = zip(corpus.source, corpus.references[0], strict=True)
    distinct = {
        _essence(one): (one, other) for one, other in pairs if one.strip() and other.strip()
    }
    if 2 * (skip + count) > len(distinct):
        raise InputError(
            f"Cannot draw {skip + count:,} sentences from a corpus of {len(distinct):,} distinct ones: "
            "at least half must be left to train on."
        )
    order = sorted(distinct, key=lambda text: hashlib.sha256(f"{seed} {text}".encode()).digest())
    source, target = zip(*(distinct[text] for text in order[skip : skip + count]), strict=True)
    return Parallel(list(source), [list(target)])
