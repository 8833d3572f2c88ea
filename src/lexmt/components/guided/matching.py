"""Finding the lexicon's terms in a text, and its options for them."""

from difflib import SequenceMatcher
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import Sentences
from lexmt.arrays.spelling import hash_phrases
from lexmt.arrays.splitting import split_each
from lexmt.components.adapt.capitals import COMMON, PROPER
from lexmt.components.adapt.unknown import UnknownWords
from lexmt.components.guided.cues import cues, ending_of
from lexmt.components.guided.features import ENTRY, LONGEST, STORED, Tables, pair_keys
from lexmt.engines.builtin.batch import Batch
from lexmt.engines.builtin.phrases.pairs import Options, plain_phrases
from lexmt.translation.hypothesis import LEXICON

FREQUENT = (
    300  # the corpus needs no help from the lexicon with a word that it translates this often
)
_ALIKE = 0.6  # the similarity of "london" and "londyn" is well above this, and of "bush" and "krzak" below


class Spans(NamedTuple):
    """Spans of a text that are terms. All fields are [spans]."""

    positions: Array
    lengths: Array
    keys: Array  # the term's hash
    by_lemma: Array  # whether its first or last word had to be taken as its lemma
    listed: Array  # whether it is a term as it stands
    counts: Array  # how often the corpus translates its rarest word

    def take(self, rows: Array) -> Spans:
        return Spans(*(field[rows] for field in self))


class Matcher:
    def __init__(self, tables: Tables, unknown_words: UnknownWords) -> None:
        self._tables, self._unknown_words = tables, unknown_words

    def _lemmas(self, words: list[str]) -> list[str]:
        return [
            lemma or word
            for lemma, word in zip(self._tables.lemmas.first_texts(words), words, strict=True)
        ]

    def listed(self, words: list[str]) -> set[str]:
        """Those that are terms, as they are or as their lemmas."""
        options = self._tables.options
        return set(compress(words, options.has(words) | options.has(self._lemmas(words))))

    def add_entries(self, batch: Batch) -> None:
        lemmas = self._lemmas(batch.text.vocabulary)
        spans = self._spans(batch, lemmas)
        self._confirm(batch, spans)
        wanted = spans.take((spans.lengths > 1) | (spans.counts < FREQUENT))
        batch.add_options(*self._options(batch, wanted, lemmas), LEXICON, ENTRY)

    def _spans(self, batch: Batch, lemmas: list[str]) -> Spans:
        """Each span is tried as it is, and with the lemma of its first or its last word."""
        words, tokens = batch.text.vocabulary, batch.text.tokens
        positions, lengths = ragged.spans_between(np.flatnonzero(~batch.source.ordinary), LONGEST)
        inflected = np.array([word != lemma for word, lemma in zip(words, lemmas, strict=True)])[
            tokens
        ]
        wanted = [
            lengths > 0,
            inflected[positions],
            inflected[positions + lengths - 1] & (lengths > 1),
        ]
        way, rows = np.nonzero(wanted)
        order = np.lexsort((positions[rows], way, lengths[rows]))
        way, positions, lengths = way[order], positions[rows[order]], lengths[rows[order]]
        starts, places = ragged.starts_of(lengths), ragged.expand(positions, lengths)
        ids = tokens[places]
        ids[np.where(way == 1, starts[:-1], starts[1:] - 1)[way > 0]] += len(words)
        keys = hash_phrases(words + lemmas, ids, starts, self._unknown_words.spaced)
        counts = np.minimum.reduceat(batch.counts[places], starts[:-1]) if len(places) else places
        found, spans = self._tables.options.has(keys), positions * (LONGEST + 1) + lengths
        listed = np.isin(spans, spans[found & (way == 0)])
        return Spans(positions, lengths, keys, way > 0, listed, counts).take(found)

    def _confirm(self, batch: Batch, spans: Spans) -> None:
        """Score each of the corpus's pairs by whether the lexicon has it too, and with what share."""
        options = batch.corpus_options
        phrases, group_at = options.phrases, np.full((len(batch.text.tokens), LONGEST + 1), -1)
        short = options.keep(options.lengths <= LONGEST)
        group_at[short.positions, short.lengths] = short.groups
        found = np.column_stack([group_at[spans.positions, spans.lengths], spans.keys])
        groups, keys = np.unique(found[found[:, 0] >= 0], axis=0).T
        starts, pairs = ragged.take(phrases.groups, groups)
        targets = hash_phrases(batch.vocabulary, phrases.words, phrases.word_starts)[pairs]
        logs = self._tables.shares.first_numbers(
            pair_keys(keys[ragged.row_of(starts)], targets), -np.inf
        )
        shares = np.zeros(len(phrases.scores), np.float32)
        np.maximum.at(shares, pairs, np.exp(logs))
        batch.score_pairs("confirmed", shares > 0)
        batch.score_pairs("confirmed_share", shares)

    def _options(self, batch: Batch, spans: Spans, lemmas: list[str]) -> tuple[Options, list[str]]:
        """With the scores `ENTRY`, and the words that they use. Spans in one context share a group."""
        table, cases = (
            self._tables.options,
            self._unknown_words.cases(batch.source)[spans.positions],
        )
        context = [*spans[1:], cases]
        if inflecting := len(self._tables.endings.hashes) > 0:
            cue_names, cue_ids = cues(batch.text, spans.positions)
            context += list(cue_ids.T)
        firsts, groups = _distinct(*context)
        starts, rows = table.rows(spans.keys[firsts])
        owners = firsts[ragged.row_of(starts)]  # the span of each option
        first_rows, places = _distinct(rows)
        targets = split_each(table.texts(rows[first_rows])).take(places)
        scores = _scores(table.numbers[rows], spans.take(owners), cases[owners])
        if inflecting:
            scores["ending_fit"] = self._ending_fit(targets, cue_names, cue_ids[owners])
        fitting = np.ones(len(rows), np.bool_)
        if self._unknown_words.same_script:
            # A name can be copied, so it takes a common word's entry only if that is alike.
            doubtful = (
                (cases[owners] == PROPER) & ~scores["name_match"] & (spans.lengths[owners] == 1)
            )
            sources, words = spans.take(owners[doubtful]), batch.text.vocabulary + lemmas
            ids = batch.text.tokens[sources.positions] + np.where(sources.by_lemma, len(lemmas), 0)
            texts = (text.lower() for text in table.texts(rows[doubtful]))
            fitting[doubtful] = list(
                map(_are_alike, (words[n] for n in ids.tolist()), texts, strict=True)
            )
            scores["name_match"] = 2 * scores["name_match"]  # as a copy has
        phrases = plain_phrases(starts, targets, np.column_stack([scores[name] for name in ENTRY]))
        options = Options(spans.positions, spans.lengths, groups, phrases.keep(fitting))
        return options.without_empty_edges(), targets.vocabulary

    def _ending_fit(self, targets: Sentences, cue_names: list[str], cue_ids: Array) -> Array:
        """[options]: the sum over its three cues of how well each fits its ending."""
        names = cue_names + [ending_of(word.lower()) for word in targets.vocabulary]
        endings = targets.tokens[targets.starts[:-1] + 1] + len(cue_names)
        words = np.column_stack([cue_ids.T.ravel(), np.tile(endings, cue_ids.shape[1])]).ravel()
        keys = hash_phrases(names, words, np.arange(0, len(words) + 1, 2))
        return self._tables.endings.first_numbers(keys, 0).reshape(cue_ids.T.shape).sum(axis=0)


def _scores(numbers: Array, spans: Spans, cases: Array) -> dict[str, Array]:
    """Each of `ENTRY` for some options, from their `STORED` numbers and their spans."""
    stored = dict(zip(STORED, numbers.T, strict=True))
    named, proper, common = cases == PROPER, stored["proper"] > 0, stored["common"] > 0
    return stored | {
        "entry": np.ones(len(cases)),
        "ending_fit": np.zeros(len(cases)),
        "by_lemma": spans.by_lemma,
        "listed_too": spans.by_lemma & spans.listed,
        "term": spans.lengths - 1,
        "known": np.log1p(spans.counts),
        "name_match": named & proper & (stored["part"] == 0),
        "case_clash": (named & ~proper) | ((cases == COMMON) & ~common),
    }


def _distinct(*columns: Array) -> tuple[Array, Array]:
    """The first place of each distinct row, in order of appearance, and each row's number among them."""
    rows = np.column_stack(columns)
    order = np.lexsort(rows.T)
    new = np.ones(len(rows), np.bool_)
    new[1:] = (rows[order[1:]] != rows[order[:-1]]).any(axis=1)
    first_of = np.empty(len(rows), np.int64)
    first_of[order] = order[new][np.cumsum(new) - 1]
    return np.unique(first_of, return_inverse=True)


@lru_cache(1 << 16)
def _are_alike(one: str, other: str) -> bool:
    if 2 * sum(letter in other for letter in one) < _ALIKE * (len(one) + len(other)):
        return False  # they lack the letters in common, which is quick to see
    return SequenceMatcher(None, one, other).ratio() >= _ALIKE
