"""A language model of word classes (Wuebker et al. 2013).

Rare words are pooled by their endings, so a word that the text lacks has a class too.
"""

from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, store
from lexmt.arrays.sentences import RESERVED, UNKNOWN, Sentences, concatenate
from lexmt.components.extended.clustering import cluster
from lexmt.engines.builtin.lm.estimate import estimate, rounded
from lexmt.engines.builtin.lm.model import LanguageModel, WordModel

CLASSES, ORDER = 100, 6
_SAMPLE = 10_000_000  # tokens, which are plenty for so few classes
_RARE = 3  # a word that occurs less often is known only by its ending
_FEWEST = 10  # occurrences of an ending that is told apart


class Classes(NamedTuple):
    lm: LanguageModel
    ids: dict[str, int]  # of each word's or ending's class, in that model


def _endings(word: str) -> list[str]:
    """What a rare word may be known as, from the most telling. No word has a tab in it."""
    if not word.isalpha():
        return ["\t0" if word[:1].isdigit() else "\t?"]
    return [f"\t{word[-size:]}" for size in (3, 2, 1) if size < len(word)] + ["\t"]


def _known_as(word: str, known: Container[str]) -> str:
    if word in known:
        return word
    *telling, last = _endings(word)
    return next((ending for ending in telling if ending in known), last)


def _pooled(text: Sentences) -> Sentences:
    known, endings = set(RESERVED), Counter[str]()
    counts = np.bincount(text.tokens, minlength=len(text.vocabulary)).tolist()
    for word, count in zip(text.vocabulary, counts, strict=True):
        if count >= _RARE:
            known.add(word)
        else:
            endings.update(_endings(word) * count)
    known.update(ending for ending, count in endings.items() if count >= _FEWEST)
    return text.renamed(_known_as(word, known) for word in text.vocabulary)


def learn_classes(texts: list[Sentences], threads: int) -> Classes:
    whole = concatenate(texts).sample(_SAMPLE)
    text = _pooled(whole.take(np.flatnonzero(whole.lengths)).compact())
    names = [*RESERVED, *map(str, cluster(text, CLASSES)[len(RESERVED) :].tolist())]
    lm = rounded(estimate(text.renamed(names), ORDER, threads, quiet=True))
    return Classes(lm, dict(zip(text.vocabulary, WordModel(lm).ids(names).tolist(), strict=True)))


class ClassModel(WordModel):
    def __init__(self, folder: Path) -> None:
        self.lm, known = store.load(Classes, folder)
        self._class_of = lru_cache(1 << 17)(lambda word: known.get(_known_as(word, known), UNKNOWN))

    def ids(self, words: Sequence[str]) -> Array:
        return np.fromiter(map(self._class_of, words), np.int32, len(words))
