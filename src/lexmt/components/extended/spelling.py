"""How much more a word is spelt like the dev set's references than like the corpus.

A small language's corpus often mixes sources with different spellings and dialects, and the dev set
shows which is wanted. Only differences that chance does not explain count, so a dev set that is like
the corpus changes little.
"""

from collections.abc import Sequence

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.keyed import Keyed
from lexmt.arrays.sentences import RESERVED, Sentences, concatenate
from lexmt.arrays.spelling import code_points
from lexmt.corpus.read import Parallel
from lexmt.text.tokenise import Tokenisers, folded

_LENGTHS = (3, 4)  # of the runs of characters, of which a word's two ends are some
_PRIOR = 3  # added to both counts of each run
_ERRORS = 2  # standard errors that are taken off the log of their ratio
_BASE = 0x2545F4914F6CDD1D


def _runs(words: Sequence[str]) -> tuple[Array, Array]:
    """The hash of each run of characters, and the word that has it."""
    starts, codes = code_points(f" {word} " for word in words)
    owners, hashes, found = ragged.row_of(starts), codes.astype(np.int64), []
    for length in range(2, max(_LENGTHS) + 1):
        hashes = hashes[:-1] * _BASE + codes[length - 1 :]
        if length in _LENGTHS:
            inside = np.flatnonzero(owners[: len(hashes)] == owners[length - 1 :])
            found.append((hashes[inside], owners[inside]))
    hashes, owners = map(np.concatenate, zip(*found, strict=True))
    return hashes, owners


def compare_spelling(corpus: Sentences, dev: Parallel, tokenisers: Tokenisers) -> Keyed:
    """For runs of characters: the log of their frequency in the first references over the corpus's."""
    both = concatenate([corpus, folded(tokenisers.target(dev.references[0]))])
    hashes, owners = _runs(both.vocabulary[len(RESERVED) :])
    keys, runs = np.unique(hashes, return_inverse=True)

    def counts(tokens: Array) -> Array:
        of_words = np.bincount(tokens, minlength=len(both.vocabulary))[len(RESERVED) :]
        return np.bincount(runs, of_words[owners])

    in_corpus, in_dev = map(counts, np.split(both.tokens, [len(corpus.tokens)]))
    seen, expected = in_dev + _PRIOR, in_corpus * in_dev.sum() / max(in_corpus.sum(), 1) + _PRIOR
    ratios = np.log(seen / expected)
    sizes = np.abs(ratios) - _ERRORS / np.sqrt(np.maximum(seen, expected))
    return Keyed.of(keys[sizes > 0], np.copysign(sizes, ratios)[sizes > 0, None])


def likeness(ratios: Keyed, words: Sequence[str]) -> Array:
    hashes, owners = _runs(words)
    return np.bincount(owners, ratios.first_numbers(hashes, 0), len(words)) / len(_LENGTHS)
