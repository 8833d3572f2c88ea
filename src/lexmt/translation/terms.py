"""A binding glossary: wherever one of its source terms occurs, its translation is put out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
import regex

from lexmt import languages
from lexmt.arrays import Array
from lexmt.arrays.sentences import Sentences, encode
from lexmt.text.capitals import caseless, lower
from lexmt.text.lemmas import lemma_of, lemma_table
from lexmt.text.symbols import symbol_of
from lexmt.text.tokenise import Tokeniser, written

# A term may end or start at these inside a token, unless that leaves one letter, as e-mail would.
_JOINT = r"((?<=[\p{L}\p{M}]{2}|^)-(?=\p{L}{2}|$)|'|(?<=[\p{L}\p{M}])\.$)"


class _Unit(NamedTuple):
    token: int  # the index of the token that it is part of
    text: str


class _Match(NamedTuple):
    start: int  # of its units
    stop: int
    inflected: int  # how many of them match by their lemma only
    translations: list[str]


@dataclass
class _Node:
    """Of a trie of the terms' units, without their case."""

    children: dict[str, _Node] = field(default_factory=dict)
    entries: list[tuple[list[str], str]] = field(default_factory=list)  # units and translation


class Terms:
    """Terms match in any case and any inflection whose lemma is known.

    They match whole words, parts of a word between hyphens and apostrophes, or any characters of a
    script without spaces. Only an acronym must match in case, so that the term IT leaves the word
    "it" alone.
    """

    def __init__(self, entries: Iterable[tuple[str, str]], tokeniser: Tokeniser) -> None:
        language = tokeniser.language
        self._spaced, self._lemmas = languages.has_spaces(language), lemma_table(language)
        self._own_letter = regex.compile(languages.letters(language))
        has_glottal_stop = "'" in tokeniser.orthography.letters
        self._joint = regex.compile(_JOINT.replace("|'|", "|") if has_glottal_stop else _JOINT)
        self._parts, self._keys = lru_cache(1 << 16)(self._split), lru_cache(1 << 16)(self._keys_of)
        self._root = _Node()
        rows = list(entries)
        sources = tokeniser(source for source, _ in rows).words()
        for tokens, (_, target) in zip(sources, rows, strict=True):
            node, units = self._root, [unit.text for unit in self._units(tokens)]
            for unit in units:
                node = node.children.setdefault(caseless(unit), _Node())
            node.entries.append((units, target))

    def _split(self, token: str) -> list[str]:
        if symbol_of(token):
            return [token]
        if not self._spaced and self._own_letter.match(token):
            return regex.findall(r"\X", token)
        return [part for part in self._joint.split(token) if part]

    def _units(self, tokens: Sequence[str]) -> list[_Unit]:
        return [_Unit(n, part) for n, token in enumerate(tokens) for part in self._parts(token)]

    def _keys_of(self, unit: str) -> list[str]:
        """The unit itself, and then its lemma. The plural of an acronym has no entry of its own."""
        acronyms = unit.endswith("s") and unit[:-1].isupper() and len(unit) > 2
        lemma = unit[:-1] if acronyms else lemma_of(lower(unit), self._lemmas)
        return list(dict.fromkeys([caseless(unit), caseless(lemma)]))

    def _matches_from(self, units: Sequence[str], start: int) -> Iterator[_Match]:
        paths, stop = [(self._root, 0)], start
        while paths and stop < len(units):
            paths = [
                (node.children[key], inflected + by_lemma)
                for node, inflected in paths
                for by_lemma, key in enumerate(self._keys(units[stop]))
                if key in node.children
            ]
            stop += 1
            for node, inflected in paths:
                if translations := _fitting(node.entries, units[start:stop]):
                    yield _Match(start, stop, inflected, translations)

    def _matches(self, units: Sequence[str]) -> list[_Match]:
        """Of two that overlap, the longer wins, then the less inflected, then the earlier."""
        found = [match for start in range(len(units)) for match in self._matches_from(units, start)]
        found.sort(
            key=lambda m: (m.start - m.stop, m.inflected, -sum(map(len, units[m.start : m.stop])))
        )
        matches, taken = [], [False] * len(units)
        for match in found:
            if not any(taken[match.start : match.stop]):
                matches.append(match)
                taken[match.start : match.stop] = [True] * (match.stop - match.start)
        return matches

    def bind(self, cased: Sentences) -> tuple[Sentences, Array, list[list[str]]]:
        """The text with each match as one token, those tokens' positions, and their translations."""
        lines, positions, choices, position = [], [], [], 0
        for tokens in cased.words():
            line = []
            for token, match in self._regrouped(self._units(tokens)):
                line.append(token)
                if match:
                    positions.append(position + len(line))
                    choices.append(match.translations)
            lines.append(line)
            position += len(line) + 1
        return encode(lines), np.array(positions, np.int64), choices

    def are_kept(self, tokens: Sequence[str], translation: str) -> bool:
        """Whether it has a translation of each term among the tokens, but for a first capital."""
        matches = self._matches([unit.text for unit in self._units(tokens)])
        return all(
            any(
                text in translation or text[:1].upper() + text[1:] in translation
                for text in match.translations
            )
            for match in matches
        )

    def _regrouped(self, units: list[_Unit]) -> Iterator[tuple[str, _Match | None]]:
        """Each match as one token, between what the matches leave of the old tokens."""
        owners: list[_Match | int] = [unit.token for unit in units]
        for match in self._matches([unit.text for unit in units]):
            owners[match.start : match.stop] = [match] * (match.stop - match.start)
            for at in (match.start - 1, match.stop):  # the rest of a compound loses its hyphen
                if 0 <= at < len(units) and units[at].text == "-" and isinstance(owners[at], int):
                    owners[at] = -1 - at
        for owner, group in groupby(zip(owners, units, strict=True), key=lambda item: item[0]):
            pieces = groupby((unit for _, unit in group), key=lambda unit: unit.token)
            texts = ["".join(unit.text for unit in piece) for _, piece in pieces]
            if isinstance(owner, int):
                yield texts[0], None
            else:
                yield (" " if self._spaced else "").join(map(written, texts)), owner


def _fitting(entries: list[tuple[list[str], str]], found: Sequence[str]) -> list[str]:
    """The translations of those entries that fit the case best."""
    exact = [target for units, target in entries if units == list(found)]
    in_capitals = "".join(found).removesuffix("s").isupper()
    return exact or [t for units, t in entries if in_capitals or not "".join(units).isupper()]
