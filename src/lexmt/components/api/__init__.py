"""`api`: replace each unknown word that the decoder copied with its 1-best translation (Du et al. 2016)."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

lazy import polars as pl

from lexmt.arrays.keyed import Keyed
from lexmt.component import Component, Saved, Settings
from lexmt.translation.hypothesis import COPY, LEXICON, Hypothesis, Segment
lazy from lexmt.text.numbers import numbers_in
lazy from lexmt.text.tokenise import fold

if TYPE_CHECKING:
    from lexmt.plan.system import System
    from lexmt.stages.stage import Stage

_JOBS = f"{__name__}.jobs"


class Api(Component):
    """Replaces each unknown word in the output with the lexicon's best translation."""

    name = "api"
    needs_lexicon = takes_online = True

    def entries(self, system: System) -> Stage:
        return system.stage(f"{_JOBS}:best_entries", lexicon=system.lookup_lexicon)

    def parts(self, system: System) -> dict[str, Stage]:
        return {"one_best": system.stage(f"{_JOBS}:rank_words", lexicon=system.lookup_lexicon)}

    def load(self, one_best: Keyed) -> None:
        self._one_best = one_best

    def rewrite_output(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        words = list({fold(one.tokens[at]) for one in hypotheses for at, _ in one.unknown})
        found = {
            w: text
            for w, text in zip(words, self._one_best.first_texts(words), strict=True)
            if text
            and (not numbers_in(w) or numbers_in(w) == numbers_in(text))  # no number may change
        }
        translations = dict(zip(found, self.tokenisers.target(found.values()).words(), strict=True))

        def replaced(hypothesis: Hypothesis) -> Hypothesis:
            unknown = {start for start, stop in hypothesis.unknown if stop == start + 1}
            segments: list[Segment] = []
            for segment in hypothesis.segments:
                copied = segment.origin == COPY and segment.start in unknown
                if copied and (words := translations.get(fold(hypothesis.tokens[segment.start]))):
                    segment = segment._replace(words=words, origin=LEXICON)
                segments.append(segment)
            return hypothesis._replace(segments=segments)

        return list(map(replaced, hypotheses))

    @classmethod
    def from_format_1(cls, name: str, folder: Path, manifest: Settings) -> Saved:
        table = pl.read_parquet(folder / "one_best.parquet", glob=False)
        return Saved(name, {}, {"one_best": Keyed.of(table["word"], texts=table["target"])})
