"""Unknown words and names: splitting them, and letting the decoder copy them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import regex

from lexmt import languages
from lexmt.arrays import Array
from lexmt.components.adapt.capitals import COMMON, PROPER, UNSURE, classify
from lexmt.components.adapt.splitting import candidate_parts, split_word
from lexmt.engines.builtin.batch import Batch
from lexmt.engines.builtin.source import SourceText
from lexmt.translation.hypothesis import COPY

RARE = 30  # the corpus may be wrong about a word that it translates less often than this


class Candidates(NamedTuple):
    """Spans that may be names: unknown words, and known ones that are names in disguise."""

    positions: Array
    lengths: Array
    words: list[str]  # in their own case
    cases: Array  # what `classify` says of each


class UnknownWords:
    def __init__(self, pair: languages.Pair, capitalised: Iterable[str], by_case: bool) -> None:
        """The corpus has the `capitalised` words as names. `by_case` says whether capitals show names."""
        self._capitalised, self._by_case = set(capitalised), by_case
        self.spaced = languages.has_spaces(pair.source)
        self.same_script = not languages.differ_in_script(pair)
        self._latin = languages.script(pair.source) == "Latn"
        self._own_letters = regex.compile(f"(?:{languages.letters(pair.source)}|-)+").fullmatch

    def cases(self, source: SourceText) -> Array:
        return classify(source) if self._by_case else np.full(len(source.hidden), UNSURE)

    def split(
        self,
        source: SourceText,
        count: Callable[[str], int],
        listed: Callable[[list[str]], set[str]],
    ) -> SourceText:
        """Into parts that the corpus has a `count` of, or that are `listed` elsewhere."""
        unspaced = {w: not self.spaced and bool(self._own_letters(w)) for w in source.unknown_words}
        known = listed(
            list({part.lower() for item in unspaced.items() for part in candidate_parts(*item)})
        )

        def split(word: str) -> list[str]:
            def frequency(part: str) -> float:
                return (part in known) + (count(part) if part != word.lower() else 0)

            return split_word(word, unspaced[word], frequency)

        return source.split_unknown(split)

    def _disguised(self, source: SourceText, cases: Array, counts: Array) -> Array:
        """bool [tokens]: names, such as Bush, that the corpus knows only as rare common words."""
        plain = np.array([word not in self._capitalised for word in source.text.vocabulary])
        rare = (counts > 0) & (counts < RARE)
        return (cases == PROPER) & plain[source.text.tokens] & rare & source.ordinary

    def hide_disguised(self, source: SourceText, counts: Array) -> SourceText:
        """Where a name can be copied, keep the corpus from translating it as a common word."""
        if not self.same_script:
            return source
        return source._replace(
            hidden=source.hidden | self._disguised(source, self.cases(source), counts)
        )

    def candidates(self, batch: Batch) -> Candidates:
        source, cases = batch.source, self.cases(batch.source)
        disguised = self._disguised(source, cases, batch.counts) | (
            source.hidden & (cases == PROPER)
        )
        others = np.setdiff1d(np.flatnonzero(disguised), source.unknown[:, 0])
        positions = np.concatenate([source.unknown[:, 0], others])
        lengths = np.concatenate([source.unknown[:, 1], np.ones_like(others)])
        return Candidates(
            positions, lengths, source.unknown_words + source.tokens_at(others), cases[positions]
        )

    def add_copies(self, batch: Batch, candidates: Candidates) -> None:
        """Another script's letters are no translation, though Latin names and acronyms often stay."""
        positions, lengths, words, cases = candidates
        foreign = np.array(
            [not self.same_script and bool(self._own_letters(w)) for w in words], bool
        )
        allowed = ~foreign | (self._latin & (cases != COMMON))
        # A common word that was split stays whole only if a part is unknown.
        gaps = batch.uncovered()
        incomplete = np.searchsorted(gaps, positions) < np.searchsorted(gaps, positions + lengths)
        allowed &= (cases != COMMON) | (lengths == 1) | incomplete
        choices = [[[word]] if fits else [] for word, fits in zip(words, allowed, strict=True)]
        named = np.where(cases[allowed] == PROPER, 2 if self.same_script else 1, 0)
        batch.add_choices(positions, lengths, choices, COPY, copies=1, name_copy=named)
