"""Keeping dev and test sentences out of the training data, and drawing them from it."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import regex

from lexmt.arrays import Array
from lexmt.corpus.read import Parallel
from lexmt.errors import InputError

DISTINCTIVE = 4  # words; in a script without spaces, two characters count as one
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_WORD = regex.compile(rf"[{_UNSPACED}]{{1,2}}|[\p{{L}}\p{{N}}][^\s{_UNSPACED}]*")


def _essence(line: str) -> str:
    """Two lines are the same sentence if they differ only in case and spacing."""
    return "".join(unicodedata.normalize("NFC", line).casefold().split())


def fingerprints(lines: Iterable[str]) -> Array:
    """uint64 [lines], equal for the same sentence."""
    digests = (hashlib.blake2s(_essence(line).encode(), digest_size=8).digest() for line in lines)
    return np.frombuffer(b"".join(digests), np.uint64)


def is_distinctive(line: str) -> bool:
    """Whether it is too long to recur by chance, as "Yes." or "Open file" do."""
    return len(_WORD.findall(line)) >= DISTINCTIVE


def overlapping(sides: Array, sets: Sequence[Parallel]) -> Array:
    """bool [lines]: those of a text that would give away the sets.

    `sides` is uint64 [sides, lines], its fingerprints. A pair must not repeat a source, or a distinctive
    reference. A text of one side is in the target language, and must not repeat any reference.
    """
    references = [
        line for one in sets for lines in one.references for line in lines if line.strip()
    ]
    if len(sides) == 1:
        return np.isin(sides[0], fingerprints(references))
    sources = fingerprints(line for one in sets for line in one.source if line.strip())
    return np.isin(sides[0], sources) | np.isin(
        sides[1], fingerprints(filter(is_distinctive, references))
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
