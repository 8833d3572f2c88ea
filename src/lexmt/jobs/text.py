"""Tokenising the training text."""

from typing import NamedTuple

from lexmt.arrays.sentences import Sentences
from lexmt.corpus.read import Parallel
from lexmt.text.case import Casing, learn_casing
from lexmt.text.tokenise import Tokenisers, folded


class Tokenised(NamedTuple):
    words: Sentences
    casing: Casing


def tokenise(corpus: Parallel, side: str, tokenisers: Tokenisers) -> Tokenised:
    cased = (
        tokenisers.source(corpus.source)
        if side == "source"
        else tokenisers.target(corpus.references[0])
    )
    words = folded(cased)
    return Tokenised(words, learn_casing(cased, words))


def tokenise_monolingual(text: Parallel, tokenisers: Tokenisers) -> Sentences:
    """Its one side is in the target language."""
    return folded(tokenisers.target(text.source))
