"""Carpuat and Diab's (2010) control: frequent n-grams in place of real expressions."""

from collections.abc import Iterator, Sequence

import numpy as np

from lexmt.arrays.sentences import Sentences, ids_of
from lexmt.arrays.suffixes import find_spans
from lexmt.engine.phrases.index import PhraseIndex, find_options
from lexmt.mwe.match import Expressions, expressions

COUNT, LONGEST = 500, 10  # n-grams of each set, and words in one


def frequent_ngrams(index: PhraseIndex, sets: Sequence[Sentences], threads: int) -> Expressions:
    """Of each set's source phrases that the phrase table has, those most frequent in training."""
    found = (words for text in sets for words in _most_frequent(index, text, threads))
    return expressions({" ".join(words): [words] for words in found}, {})


def _most_frequent(index: PhraseIndex, text: Sentences, threads: int) -> Iterator[list[str]]:
    corpus, tokens = index.corpus, text.tokens_in(ids_of(index.source_vocabulary))
    options = find_options(index, tokens, threads)
    options = options.keep((options.lengths > 1) & (options.lengths <= LONGEST))
    options = options.keep(np.unique(options.groups, return_index=True)[1])
    runs = find_spans(corpus.source.tokens, corpus.suffixes, corpus.max_length, tokens)
    counts = np.diff(runs[options.positions, options.lengths - 1]).ravel()
    for edge in np.argsort(-counts, kind="stable")[:COUNT]:
        span = text.tokens[options.positions[edge] :][: options.lengths[edge]]
        yield [text.vocabulary[word] for word in span]
