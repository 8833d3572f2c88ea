"""Carpuat and Diab's (2010) control: frequent n-grams in place of real expressions."""

from collections.abc import Iterator, Sequence

import numpy as np

from lexmt.arrays.sentences import Sentences, ids_of
from lexmt.arrays.suffixes import find_spans
from lexmt.components.mwe.match import MweLexicon, expressions
from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.phrases.index import PhraseIndex, find_options
from lexmt.text.tokenise import Tokenisers, folded

COUNT, LONGEST = 500, 10  # n-grams of each set, and words in one


def ngrams_of(
    phrases: PhraseIndex, sets: list[Parallel], tokenisers: Tokenisers, threads: int
) -> MweLexicon:
    return frequent_ngrams(
        phrases, [folded(tokenisers.source(one.source)) for one in sets], threads
    )


def frequent_ngrams(index: PhraseIndex, sets: Sequence[Sentences], threads: int) -> MweLexicon:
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
