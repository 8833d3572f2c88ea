"""Learning what text from the corpus's own domain is like."""

import numpy as np

from lexmt.arrays.keyed import Keyed
from lexmt.arrays.sentences import Sentences, from_tokens, ids_of, look_up
from lexmt.components.adapt.domain import Domain
from lexmt.engines.builtin.phrases.corpus import longest_runs
from lexmt.engines.builtin.phrases.index import PhraseIndex
from lexmt.text.wordlists import word_frequencies

# A sentence's words are taken as a mixture of the corpus's and those of the language at large.
_GENERAL_INSIDE, _GENERAL_OUTSIDE = 0.03, 0.5  # the latter's share, in the domain and out of it
_RAREST, _FLOOR = 1e-7, 1e-8  # frequencies: of a word that is evidence, and added in the domain
_LOG_ODDS = 6.0
# Without general frequencies, the evidence is how much shorter than usual the runs that the corpus has are.
_LONGEST, _SAMPLE = 3, 5000  # words in a run, and sentences that show the usual length
_MARGIN, _SHORTFALL = 0.5, 3.0  # in words: for each run, and in all


def learn_domain(phrases: PhraseIndex, language: str) -> Domain:
    corpus = from_tokens(phrases.corpus.source.tokens, phrases.source_vocabulary)
    listed = word_frequencies(language).items()
    if general := {word: share for word, share in listed if share > _RAREST and word.isalpha()}:
        return Domain([], _log_ratios(corpus, general), _LOG_ODDS)
    sample = corpus.take(np.arange(0, corpus.size, 1 + corpus.size // _SAMPLE))
    usual = longest_runs(phrases.corpus, sample.tokens, _LONGEST, least=2).mean()  # itself aside
    return Domain((usual - _MARGIN - np.arange(_LONGEST + 1)).tolist(), Keyed.of([]), _SHORTFALL)


def _log_ratios(corpus: Sentences, general: dict[str, float]) -> Keyed:
    """Of each word's probability out of the domain to that in it."""
    shares = np.bincount(corpus.tokens, minlength=len(corpus.vocabulary)) / len(corpus.tokens)
    own, at_large = (
        shares[look_up(general, ids_of(corpus.vocabulary))],
        np.array(list(general.values())),
    )
    inside, outside = (
        own + share * (at_large - own) for share in (_GENERAL_INSIDE, _GENERAL_OUTSIDE)
    )
    return Keyed.of(list(general), np.log(outside / (inside + _FLOOR))[:, None])
