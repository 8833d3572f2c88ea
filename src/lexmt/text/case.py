"""Truecasing: a log-linear model predicts each output word's case in its context.

The strongest evidence is a word's habit: the case that it most often has inside a sentence, and
how sure that is. `case_features` has the rest.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.sentences import Sentences, encode
from lexmt.text.capitals import capitalise, lower, upper
from lexmt.text.case_features import (
    AFTER_SENTENCE,
    CASELESS,
    CASES,
    FIRST,
    INSIDE,
    LOWER,
    MIXED,
    TITLE,
    UPPER,
    Evidence,
    Text,
    case_of,
    combined,
    field_of,
    key_of,
    keys_of,
    table_of,
)
from lexmt.text.symbols import symbol_of
from lexmt.text.tokenise import folded, written
lazy from lexmt.text import softmax

# A habit is `sureness * CASES + case`. A word that is never seen inside a sentence has none.
NONE, SPLIT, MOSTLY, ONCE, ALWAYS, SETTLED = range(6)
_EXAMPLES = 500_000  # words that the weights are trained on, at most
_STEP = 1 / 32  # of the weights, which then pack well; a feature whose weights are all 0 is dropped


class Table(NamedTuple):
    """A mapping from hashes to numbers, or to rows of them."""

    keys: Array  # [entries], ascending
    values: Array  # [entries, ...]

    def get(self, keys: Array, default: int) -> Array:
        if not len(self.keys):
            return np.full(keys.shape + self.values.shape[1:], default, self.values.dtype)
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        found = self.values[at]
        found[self.keys[at] != keys] = default
        return found


def _merged(*tables: Table) -> Table:
    """Of two entries with one key, the earlier stays."""
    keys, firsts = np.unique(np.concatenate([table.keys for table in tables]), return_index=True)
    return Table(keys, np.concatenate([table.values for table in tables])[firsts])


class Casing(NamedTuple):
    habits: Table  # of each word: int8
    weights: Table  # of each value of each feature: float32 [CASES]
    forms: dict[str, str]  # a case's number and a word, to the form, where it is like OpenGL


def learn_casing(source: Sentences, target: Sentences) -> Casing:
    """From the two sides of a corpus, as tokens in their own case."""
    counts = _count_cases(target)
    habits = Table(counts.keys, _habits(counts.values))
    rows = np.arange(0, target.size, len(target.tokens) // (2 * _EXAMPLES) + 1)
    weights = _learn_weights(source.take(rows).compact(), target.take(rows).compact(), counts)
    commonest_last = np.argsort(np.bincount(target.tokens), kind="stable").tolist()
    return Casing(habits, weights, _forms_among(target.vocabulary[n] for n in commonest_last))


def _learn_weights(source: Sentences, target: Sentences, counts: Table) -> Table:
    cased, evidence = Text(target), Evidence(Text(source), Text(folded(target)))
    at = np.flatnonzero(cased.case != CASELESS)
    # Each example's own count is left out, or the habit of a rare word would never be wrong.
    others = counts.get(cased.key[at], 0)
    own = np.flatnonzero(_is_telling(cased)[at])
    others[own, cased.case[at[own]]] -= 1
    habits = _habits(others)
    doubtful = _in_doubt(evidence, at, habits)
    at, habits = at[doubtful][:_EXAMPLES], habits[doubtful][:_EXAMPLES]
    keys, numbers = _numbered(_feature_keys(evidence.features(at, habits)))
    weights = _default_weights().get(keys, 0)
    softmax.train(weights, numbers, cased.case[at])
    weights = np.rint(weights / _STEP) * _STEP
    kept = weights.any(axis=1)
    return _merged(Table(keys[kept], weights[kept]), _default_weights())


def _numbered(features: Array) -> tuple[Array, Array]:
    """The distinct keys, and int32 [examples, features]: where each key is among them."""
    keys, numbers, count = [], np.empty(features.shape, np.int32), 0
    for column in range(features.shape[1]):  # no two have a key in common
        distinct, places = np.unique(features[:, column], return_inverse=True)
        keys.append(distinct)
        numbers[:, column], count = places + count, count + len(distinct)
    return np.concatenate(keys), numbers


def _in_doubt(evidence: Evidence, at: Array, habits: Array) -> Array:
    return evidence.may_differ()[at] | (habits // CASES != SETTLED)


def _is_telling(text: Text) -> Array:
    """bool [tokens]: whether a token's case is the word's own, and not due to its place."""
    forced = np.where(text.case == TITLE, text.place != INSIDE, text.place <= AFTER_SENTENCE)
    return (text.case != CASELESS) & (~forced | (text.case > TITLE))


def _telling_counts(text: Sentences, table: Array) -> Array:
    """int64 [vocabulary]: how often each form stands where its case is its own."""
    counts = np.zeros(len(table), np.int64)
    for part in text.parts():
        np.add.at(counts, part.tokens[_is_telling(Text(part, table))], 1)
    return counts


def _count_cases(text: Sentences) -> Table:
    """Of each word: how often it has each case."""
    table = table_of(text.vocabulary)
    words, numbers = np.unique(field_of(table, "key"), return_inverse=True)
    counts = np.zeros((len(words), CASELESS + 1), np.int64)
    np.add.at(counts, (numbers, field_of(table, "case")), _telling_counts(text, table))
    return Table(words, counts[:, :CASES])


def _habits(counts: Array) -> Array:
    total, most = counts.sum(axis=1), counts.max(axis=1)
    sureness = np.select(
        [total == 0, 4 * most < 3 * total, most < total, total == 1, total < 8],
        [NONE, SPLIT, MOSTLY, ONCE, ALWAYS],
        SETTLED,
    )
    return (sureness * CASES + counts.argmax(axis=1)).astype(np.int8)


def _forms_among(tokens: Iterable[str]) -> dict[str, str]:
    """The last form of each word in each case, if it has more capitals than the case tells."""
    forms = {
        _form_key(case_of(token), token): written(token)
        for token in tokens
        if not token.islower() and not symbol_of(token)
    }
    return {
        key: form
        for key, form in forms.items()
        if not form.isupper() and form[1:] != form[1:].lower()
    }


def _form_key(case: int, word: str) -> str:
    return f"{case}{lower(word)}"


def _feature_keys(features: Mapping[str, Sequence[Array]]) -> Array:
    """uint64 [examples, features]: a hash of each feature's name and value."""
    names, rows = list(features), len(next(iter(features.values()))[0])
    keys = np.empty((len(names), rows), np.uint64)
    for width in set(map(len, features.values())):  # those of one width are hashed together
        alike = [n for n, name in enumerate(names) if len(features[name]) == width]
        table = np.array([features[names[n]] for n in alike], np.int64)
        marks = np.array([[key_of(names[n])] for n in alike])
        keys[alike] = combined([marks, *table.swapaxes(0, 1)])
    return keys.T


def _favouring(name: str, rows: Sequence[Sequence[int]], weight: float) -> Table:
    """Weights for a feature. Each row has its columns, and then the case that they speak for."""
    if not rows:
        return Table(np.empty(0, np.uint64), np.empty((0, CASES), np.float32))
    *columns, cases = np.array(rows, np.int64).T
    # A word such as PDF or iPhone must outweigh the capital that starts a sentence.
    weights = np.diag(np.array([weight, weight, weight + 2, weight + 2], np.float32))[cases]
    return Table(_feature_keys({name: columns})[:, 0], weights)


@cache
def _default_weights() -> Table:
    """What holds before anything is learnt.

    A word keeps its habit, starts a sentence with a capital unless the source has a small letter,
    and repeats the capitals that the same word has in the source.
    """
    habits = [(habit, habit % CASES) for habit in range((SETTLED + 1) * CASES)]
    capitals = (TITLE, UPPER, MIXED)
    starts = [(p, s, TITLE) for p in (FIRST, AFTER_SENTENCE) for s in (*capitals, CASELESS)]
    repeats = [(case, False, case) for case in capitals] + [(c, True, c) for c in capitals[1:]]
    small = [(habit, FIRST, LOWER, LOWER) for habit, case in habits if case == LOWER]
    return _merged(
        _favouring("habit", habits, 0.6),
        _favouring("place", starts, 2.5),
        _favouring("habit in place", small, 1.5),
        _favouring("repeat", repeats, 3.5),
    )


def casing_from(
    usual: Mapping[str, str],
    after: Mapping[tuple[str, str], str],
    before: Mapping[tuple[str, str], str],
) -> Casing:
    """A model that is not learnt, but has the `usual` forms of words and some exceptions.

    Each exception is for two words in a row: in `after` for the second, and in `before` the first.
    A word that the source has in small letters keeps them.
    """
    habits = [ALWAYS * CASES + case for case in range(CASES)]
    small = [(habit, LOWER, False, True, LOWER) for habit in habits]
    tables = [_default_weights(), _favouring("habit and repeat", small, 6)]
    for name, exceptions, weight in (("before", after, 0.9), ("after", before, 0.7)):
        rows = [(*keys_of(words), CASELESS, case_of(form)) for words, form in exceptions.items()]
        tables.append(_favouring(name, [row for row in rows if row[-1] != CASELESS], weight))
    no_habits = Table(np.empty(0, np.int64), np.empty(0, np.int8))
    forms = _forms_among([*before.values(), *after.values()])
    return with_usual_forms(Casing(no_habits, _merged(*tables), forms), usual)


def with_usual_forms(casing: Casing, usual: Mapping[str, str]) -> Casing:
    """The model with the usual forms of more words, such as a lexicon's. Its own come first."""
    forms = [form for form in usual.values() if case_of(form) != CASELESS]
    habits = np.array([ALWAYS * CASES + case_of(form) for form in forms], np.int8)
    return casing._replace(
        habits=_merged(casing.habits, Table(keys_of(forms), habits)),
        forms=_forms_among(forms) | casing.forms,
    )


def recase(
    casing: Casing, sources: Sequence[Sequence[str]], lines: Sequence[Sequence[str]], language: str
) -> list[list[str]]:
    """Each line of the engine's words in its likely case, given the tokens of its source."""
    if not lines:
        return []
    source, target = encode(sources), encode(lines)
    evidence = Evidence(Text(source), Text(target))
    at, cases = _capitals(casing, evidence)
    rows = evidence.target.line[at]
    found = (rows, at - target.starts[rows] - 1, cases, source.tokens[evidence.repeated[at]])
    cased = [list(words) for words in lines]
    for row, column, case, same in zip(*(values.tolist() for values in found), strict=True):
        word = cased[row][column]
        cased[row][column] = _form(casing, word, case, source.vocabulary[same], language)
    return cased


def _capitals(casing: Casing, evidence: Evidence) -> tuple[Array, Array]:
    """The positions of the target's words that are not in lower case, and their cases."""
    at = np.flatnonzero(evidence.target.case != CASELESS)
    # A word that the model lacks is from a lexicon that writes it small.
    habits = casing.habits.get(evidence.target.key[at], ALWAYS * CASES + LOWER)
    cases, doubtful = habits % CASES, _in_doubt(evidence, at, habits)
    features = _feature_keys(evidence.features(at[doubtful], habits[doubtful]))
    keys, numbers = np.unique(features, return_inverse=True)  # sorted keys are quicker to find
    weights = casing.weights.get(keys, 0)[numbers.reshape(features.shape)]
    cases[doubtful] = weights.sum(axis=1).argmax(axis=1)
    return at[cases != LOWER], cases[cases != LOWER]


def _form(casing: Casing, word: str, case: int, in_source: str, language: str) -> str:
    """`in_source` is the same word as the source line has it, if it does."""
    known = casing.forms.get(_form_key(case, word))
    if case_of(in_source) == case and not (known and in_source.istitle()):
        return written(in_source)
    if known or case == MIXED:
        return known or word
    return upper(word, language) if case == UPPER else capitalise(word, language)


def capitalised_words(text: Sentences) -> list[str]:
    """The words, in lower case, that are ever seen with a capital inside a sentence."""
    table = table_of(text.vocabulary)
    capitals = np.isin(field_of(table, "case"), (TITLE, UPPER)) & (_telling_counts(text, table) > 0)
    return sorted({lower(text.vocabulary[word]) for word in np.flatnonzero(capitals)})
