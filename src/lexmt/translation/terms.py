"""A binding glossary: wherever one of its source terms occurs, its translation is put out."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

import numpy as np
import regex

from lexmt import languages
from lexmt.arrays import Array
from lexmt.arrays.sentences import Sentences, encode
from lexmt.text.tokenise import Tokeniser

Units = tuple[str, ...]


class Terms:
    """Terms match whole tokens, or any characters of a script without spaces, and in any case.

    Only an acronym must match in case, so that the term IT leaves the word "it" alone.
    """

    def __init__(self, entries: Iterable[tuple[str, str]], tokeniser: Tokeniser) -> None:
        spaced = languages.has_spaces(tokeniser.language)
        self._unspaced = None if spaced else regex.compile(languages.letters(tokeniser.language))
        self._joint = " " * spaced
        self._entries: dict[Units, list[tuple[Units, str]]] = defaultdict(list)
        self._lengths: dict[str, set[int]] = defaultdict(set)  # of the terms, by their first unit
        sources, targets = zip(*entries, strict=True)
        for tokens, target in zip(tokeniser(sources).words(), targets, strict=True):
            if units := tuple(unit for _, unit in self._units(tokens)):
                self._entries[tuple(map(str.lower, units))].append((units, target))
                self._lengths[units[0].lower()].add(len(units))

    def _units(self, tokens: list[str]) -> list[tuple[int, str]]:
        """Each with the index of its token."""
        cut = self._unspaced
        return [
            (n, unit) for n, t in enumerate(tokens) for unit in (t if cut and cut.match(t) else [t])
        ]

    def _translations(self, found: Units) -> list[str]:
        """Those of the entries that fit the case best."""
        entries = self._entries.get(tuple(map(str.lower, found)), [])
        exact = [target for units, target in entries if units == found]
        return exact or [target for units, target in entries if not "".join(units).isupper()]

    def _matches(self, units: Units) -> dict[int, tuple[int, list[str]]]:
        """Start to stop and translations. Of two that overlap, the longer wins, then the earlier."""
        spans = [
            (start, start + length)
            for start, unit in enumerate(units)
            for length in self._lengths.get(unit.lower(), ())
            if start + length <= len(units)
        ]
        spans.sort(key=lambda s: (s[0] - s[1], -sum(map(len, units[s[0] : s[1]])), s[0]))
        matches, taken = {}, [False] * len(units)
        for start, stop in spans:
            if not any(taken[start:stop]) and (targets := self._translations(units[start:stop])):
                matches[start], taken[start:stop] = (stop, targets), [True] * (stop - start)
        return matches

    def bind(self, cased: Sentences) -> tuple[Sentences, Array, list[list[str]]]:
        """The text with each match as one token, those tokens' positions, and their translations."""
        lines, positions, choices, position = [], [], [], 0
        for tokens in cased.words():
            units = self._units(tokens)
            owners: list[int] = [n for n, _ in units]  # a match takes its units from their tokens
            matches = self._matches(tuple(unit for _, unit in units))
            for start, (stop, _) in matches.items():
                owners[start:stop] = [~start] * (stop - start)
            line = []
            for owner, group in groupby(zip(owners, units, strict=True), key=lambda item: item[0]):
                line.append(self._joint.join(unit for _, (_, unit) in group))
                if owner < 0:
                    positions.append(position + len(line))
                    choices.append(matches[~owner][1])
            lines.append(line)
            position += len(line) + 1
        return encode(lines), np.array(positions, np.int64), choices
