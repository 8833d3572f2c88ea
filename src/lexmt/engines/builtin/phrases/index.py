"""A phrase table for any text, without the table.

Frequent source phrases are extracted once, in advance. All others have few occurrences, and are
extracted from the corpus when a text needs them.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.suffixes import find_spans
from lexmt.arrays.threads import imap
from lexmt.engines.builtin.align.links import Bitext, Links
from lexmt.engines.builtin.phrases.corpus import AlignedCorpus, index_corpus
from lexmt.engines.builtin.phrases.extract import all_runs, batches, count_instances, extract
from lexmt.engines.builtin.phrases.pairs import Options, Phrases, join_phrases

FREQUENT = 100  # occurrences
_MERIT = np.array([1, 0.5, 2, 0.5], np.float32)  # weights of the scores, in choosing these:
CANDIDATES = 40  # translations kept for each source phrase; the decoder picks its own from them


class PhraseIndex(NamedTuple):
    corpus: AlignedCorpus
    frequent: Phrases
    frequent_keys: Array  # int64 [groups of frequent], ascending
    word_counts: Array  # int64 [source vocabulary]: extractions of each word on its own
    source_vocabulary: list[str]
    target_vocabulary: list[str]


def build_index(bitext: Bitext, links: Links, max_length: int, threads: int = 1) -> PhraseIndex:
    corpus = index_corpus(bitext, links, max_length, threads)
    runs = all_runs(corpus, FREQUENT, threads)
    frequent = _phrases(corpus, runs, threads)
    starts = ragged.starts_of(
        np.bincount(bitext.source.tokens, minlength=len(bitext.source.vocabulary))
    )
    words = np.column_stack([starts[:-1], starts[1:], np.ones(len(starts) - 1, np.int64)])[1:]
    counts = np.concatenate([[0], *imap(partial(count_instances, corpus), batches(words), threads)])
    vocabularies = (side.vocabulary for side in bitext)
    return PhraseIndex(corpus, frequent, _keys(runs), counts, *vocabularies)


def find_options(index: PhraseIndex, tokens: Array, threads: int = 1) -> Options:
    """The translations of every span of `tokens`, which are ids in the source vocabulary.

    After the four usual scores come 1 / count of the source phrase, and of the pair.
    """
    corpus = index.corpus
    ranks = find_spans(corpus.source.tokens, corpus.suffixes, corpus.max_length, tokens)
    positions, columns = np.nonzero(ranks[:, :, 1])
    runs = np.column_stack([ranks[positions, columns], columns + 1])
    rare = runs[:, 1] - runs[:, 0] < FREQUENT
    keys, first, groups = np.unique(
        _keys(runs) | rare.astype(np.int64) << 62, return_index=True, return_inverse=True
    )
    stored = index.frequent.take(np.searchsorted(index.frequent_keys, keys[~rare[first]]))
    phrases = join_phrases([stored, _phrases(corpus, runs[first[rare[first]]], threads)])
    return Options(positions, columns + 1, groups, phrases).without_empty_edges()


def _keys(runs: Array) -> Array:
    return runs[:, 0] << 8 | runs[:, 2]


def _phrases(corpus: AlignedCorpus, runs: Array, threads: int) -> Phrases:
    return join_phrases(list(imap(partial(best_pairs, corpus), batches(runs), threads)))


def best_pairs(corpus: AlignedCorpus, runs: Array) -> Phrases:
    found = extract(corpus, runs)
    scores = np.log(found.probabilities())
    rows = ragged.row_of(found.groups)
    order = np.lexsort((-(scores @ _MERIT), rows))
    kept = order[np.arange(len(rows)) - found.groups[rows] < CANDIDATES]
    pairs = found.pairs[kept]
    return Phrases(
        ragged.starts_of(np.minimum(np.diff(found.groups), CANDIDATES)),
        ragged.starts_of(pairs["length"]),
        corpus.target.tokens[ragged.expand(pairs["target"], pairs["length"])],
        np.column_stack([scores[kept], 1 / found.counts[kept, 1:]]).astype(np.float32),
        np.log(found._replace(pairs=pairs).reordering()),
    )
