"""Tokenising the training text."""

from typing import NamedTuple

from lexmt.arrays.sentences import Sentences
from lexmt.corpus.read import Parallel
from lexmt.text.tokenise import Learnt, Tokenisers, folded, learn_tokenisers


class Tokenised(NamedTuple):
    cased: Sentences
    words: Sentences


def learn_orthography(corpus: Parallel, pair: str) -> Learnt:
    return learn_tokenisers(pair, corpus.source, corpus.references[0])


def tokenise(corpus: Parallel, side: str, tokenisers: Tokenisers) -> Tokenised:
    cased = (
        tokenisers.source(corpus.source)
        if side == "source"
        else tokenisers.target(corpus.references[0])
    )
    return Tokenised(cased, folded(cased))


def tokenise_monolingual(text: Parallel, tokenisers: Tokenisers) -> Sentences:
    """Its one side is in the target language."""
    return folded(tokenisers.target(text.source))
