"""Truecasing: the usual case of each word, and the exceptions that a neighbour brings."""

from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.sentences import BOUNDARY, Sentences
from lexmt.text.protect import SYMBOLS

SENTENCE_ENDS = frozenset(".!?。！？؟")
_OPENERS = SENTENCE_ENDS | set(':"„“«‘(-–—•*')  # a capital after these says nothing of the word


class Casing(NamedTuple):
    usual: dict[str, str]  # only words that are not usually in lower case
    after: dict[str, str]  # "previous word" to the form of the word
    before: dict[str, str]  # "word next" to the form of the word
    capitalised: list[str]  # the words that are ever seen with a capital inside a sentence

    def form(self, previous: str, word: str, following: str) -> str:
        return (
            self.after.get(f"{previous} {word}")
            or self.before.get(f"{word} {following}")
            or self.usual.get(word, word)
        )


def learn_casing(cased: Sentences, lower: Sentences) -> Casing:
    """From one text in two forms, token for token."""
    forms, words = cased.vocabulary, lower.vocabulary
    word_of = np.zeros(len(forms), np.int64)
    word_of[cased.tokens] = lower.tokens
    opener = np.array([form in _OPENERS for form in forms])
    opener[BOUNDARY] = True
    titled = np.array([form.istitle() for form in forms])
    real = np.array(
        [form.lower() == words[word] for form, word in zip(forms, word_of, strict=True)]
    )
    forced = np.roll(opener[cased.tokens], 1) & titled[cased.tokens]
    telling = np.flatnonzero(~forced & real[cased.tokens] & (cased.tokens != BOUNDARY))
    seen = cased.tokens[telling]
    distinct = np.flatnonzero(np.bincount(seen))
    usual = np.full(len(words), -1)
    _, best = _most_frequent(np.zeros(len(seen), np.int64), seen, word_of, 1)
    usual[word_of[best]] = best
    # Only a word with more than one form can have exceptions.
    varied = np.bincount(word_of[distinct], minlength=len(words))[word_of[seen]] > 1
    exceptions = []
    for step in (-1, 1):
        others, best = _most_frequent(
            lower.tokens[telling[varied] + step], seen[varied], word_of, 2
        )
        unusual = best != usual[word_of[best]]
        pairs = zip(others[unusual].tolist(), best[unusual].tolist(), strict=True)
        exceptions.append(
            {" ".join((forms[f].lower(), words[o])[::step]): forms[f] for o, f in pairs}
        )
    capitals = (forms[form] for form in usual[usual >= 0].tolist())
    ever = sorted({forms[form].lower() for form in distinct.tolist() if forms[form][0].isupper()})
    cased_forms = {form.lower(): form for form in capitals if form != form.lower()}
    return Casing(cased_forms, exceptions[0], exceptions[1], ever)


def _most_frequent(contexts: Array, seen: Array, word_of: Array, least: int) -> tuple[Array, Array]:
    """For each context and word: the context, and the commonest form if seen `least` times."""
    keys, counts = np.unique(contexts.astype(np.int64) << 32 | seen, return_counts=True)
    keys = keys[np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= least)]]
    _, first = np.unique(keys >> 32 << 32 | word_of[keys & 0xFFFFFFFF], return_index=True)
    return keys[first] >> 32, keys[first] & 0xFFFFFFFF


def capitalise(word: str) -> str:
    """A word with inner capitals, such as iPhone, stays as it is."""
    return word[0].upper() + word[1:] if word.islower() else word


def openings(tokens: list[str]) -> list[int]:
    """The first word of each sentence."""
    found, waiting = [], True
    for at, token in enumerate(tokens):
        if waiting and (token[0].isalnum() or token in SYMBOLS[1:]):
            found.append(at)
            waiting = False
        waiting = waiting or token in SENTENCE_ENDS
    return found
