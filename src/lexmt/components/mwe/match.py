"""Maximum forward matching of multiword expressions, over surface forms and lemmas."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, store
from lexmt.arrays.hashing import empty_table, find, intern, mix
from lexmt.arrays.jit import inline, int64, kernel
from lexmt.arrays.sentences import (
    BOUNDARY,
    UNKNOWN,
    Sentences,
    concatenate,
    encode,
    ids_of,
    look_up,
)

GAP = "⟦any⟧"  # in a pattern, any one word: take ⟦any⟧ decision
LONGEST = 12  # words in a pattern


class MweLexicon(NamedTuple):
    patterns: Sentences
    entries: Array  # int32 [patterns]: the variants of an expression share an entry
    names: list[str]  # of the entries
    lemmas: dict[str, str]  # of the forms whose lemma is a word of some pattern

    def keep(self, wanted: Array) -> MweLexicon:
        """Only the entries that bool [entries] marks."""
        rows = np.flatnonzero(wanted[self.entries])
        return self._replace(patterns=self.patterns.take(rows), entries=self.entries[rows])


def expressions(
    variants: Mapping[str, Iterable[Sequence[str]]], lemmas: Mapping[str, str]
) -> MweLexicon:
    """From each entry's name to its patterns, which are the engine's words."""
    rows = [
        (n, p) for n, found in enumerate(variants.values()) for p in found if 1 < len(p) <= LONGEST
    ]
    patterns = encode(pattern for _, pattern in rows)
    words = set(patterns.vocabulary)
    useful = {form: lemma for form, lemma in lemmas.items() if lemma in words and lemma != form}
    return MweLexicon(patterns, np.array([n for n, _ in rows], np.int32), list(variants), useful)


def join_expressions(one: MweLexicon, other: MweLexicon) -> MweLexicon:
    entries = np.concatenate([one.entries, other.entries + len(one.names)])
    patterns = concatenate([one.patterns, other.patterns])
    return MweLexicon(patterns, entries, one.names + other.names, one.lemmas | other.lemmas)


class Matches(NamedTuple):
    positions: Array
    lengths: Array
    entries: Array


class Matcher:
    def __init__(self, lexicon: MweLexicon) -> None:
        self.lexicon, self._ids = lexicon, ids_of(lexicon.patterns.vocabulary)
        size = len(lexicon.patterns.tokens)
        self._trie = empty_table(size)  # (node, word) to node
        self._ends = np.full(size + 1, -1, np.int32)  # each node's entry
        _build(lexicon.patterns.tokens, lexicon.entries, self._trie, self._ends)

    def find(self, text: Sentences) -> Matches:
        """From left to right, the longest expression at each place. None overlap."""
        words, lemmas = text.vocabulary, self.lexicon.lemmas
        readings = [
            words,
            [lemmas.get(w, "") for w in words],
            [GAP if w.isalpha() else "" for w in words],
        ]
        choices = np.stack([look_up(reading, self._ids) for reading in readings], axis=1)
        found = np.empty((3, len(text.tokens) // 2), np.int32)
        stack = np.empty((2 * LONGEST + 4, 2), np.int64)
        count = _match(self._trie, self._ends, text.tokens, choices, stack, found)
        return Matches(*found[:, :count].astype(np.int64))

    def count(self, text: Sentences) -> Array:
        """[sentences]: the matches in each."""
        return np.diff(np.searchsorted(self.find(text).positions, text.starts))


def open_matcher(folder: Path) -> Matcher:
    return Matcher(store.load(MweLexicon, folder))


@inline
def _edge(node: int, word: int) -> int:
    return mix(0, int64(node) << 32 | word)


@kernel
def _build(tokens: Array, entries: Array, trie: Array, ends: Array) -> None:
    node, pattern = int64(0), 0
    for position in range(1, len(tokens)):
        if tokens[position] != BOUNDARY:
            node = intern(trie, len(trie), _edge(node, tokens[position]), position)
            continue
        if ends[node] < 0:
            ends[node] = entries[pattern]
        node, pattern = 0, pattern + 1


@inline
def _longest(
    trie: Array, ends: Array, tokens: Array, choices: Array, stack: Array
) -> tuple[int, int]:
    """The length and entry of the longest pattern at the start of `tokens`. Surface forms win a tie."""
    stack[0, 0], stack[0, 1], size, best, entry = 0, 0, 1, int64(0), int64(-1)
    while size:
        size -= 1
        node, length = stack[size, 0], stack[size, 1]
        if ends[node] >= 0 and length > best:
            best, entry = length, ends[node]
        for reading in range(2, -1, -1):
            word = choices[tokens[length], reading]
            child = find(trie, len(trie), _edge(node, word)) if word > UNKNOWN else -1
            if child >= 0:
                stack[size, 0], stack[size, 1], size = child, length + 1, size + 1
    return best, entry


@kernel
def _match(
    trie: Array, ends: Array, tokens: Array, choices: Array, stack: Array, found: Array
) -> int:
    """choices: int32 [vocabulary, 3], each word as itself, as its lemma, and as a gap."""
    position = count = 0
    while position < len(tokens):
        length, entry = _longest(trie, ends, tokens[position:], choices, stack)
        if length:
            found[0, count], found[1, count], found[2, count] = position, length, entry
            count += 1
        position += max(length, 1)
    return count
