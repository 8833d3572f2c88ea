"""BLEU, TER, chrF and chrF++ as sacreBLEU defines them, with the settings that the language needs.

sacreBLEU prepares the text, turns counts into scores, and signs them. The counting is compiled,
since in plain Python it would take longer than decoding the text.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU, CHRF, TER

from lexmt import languages
from lexmt.arrays import Array, ragged
from lexmt.arrays.ngrams import Ragged
from lexmt.engines.builtin.tune import chrf
from lexmt.engines.builtin.tune.bleu import ORDER, References
from lexmt.evaluate.significance import METRICS
from lexmt.evaluate.ter import edits
from lexmt.io.files import check_same_length

Lines = Sequence[str]


class _Metric:
    def __init__(self, metric: Any, references: Sequence[Lines]) -> None:
        self.metric, metric.num_refs = metric, len(references)
        self.references = [self.prepared(lines) for lines in references]
        self._ids: dict[str, int] = defaultdict(count().__next__)

    def prepared(self, lines: Lines) -> list[list[str]]:
        return [self.metric._preprocess_segment(line).split() for line in lines]

    def _numbered(self, lines: list[list[str]]) -> Ragged:
        words = np.fromiter(map(self._ids.__getitem__, chain(*lines)), np.int32)
        return ragged.starts_of(np.fromiter(map(len, lines), np.int64)), words

    def statistics(self, lines: Lines) -> Array:
        """[lines, the metric's counts], in sacreBLEU's order."""
        raise NotImplementedError


class _Bleu(_Metric):
    def __init__(self, metric: BLEU, references: Sequence[Lines]) -> None:
        super().__init__(metric, references)
        self._counter = References(list(map(self._numbered, self.references)))

    def statistics(self, lines: Lines) -> Array:
        ours = self._counter.statistics(np.arange(len(lines)), self._numbered(self.prepared(lines)))
        return ours[:, [ORDER, -1, *range(2 * ORDER)]].astype(np.int64)


class _Ter(_Metric):
    def statistics(self, lines: Lines) -> Array:
        rows = zip(self.prepared(lines), *self.references, strict=True)
        return np.array(
            [
                (min(edits(ours, one) for one in theirs), sum(map(len, theirs)) / len(theirs))
                for ours, *theirs in rows
            ]
        )


class _Chrf(_Metric):
    def statistics(self, lines: Lines) -> Array:
        return self._counter.statistics(np.arange(len(lines)), self._units(self.prepared(lines)))

    @cached_property
    def _counter(self) -> chrf.References:
        return chrf.References(list(map(self._units, self.references)), self.metric.word_order)

    def _units(self, lines: list[list[str]]) -> chrf.Text:
        """Characters, and words apart from the punctuation at one end."""
        words = [self.metric._remove_punctuation(" ".join(line)) for line in lines]
        return chrf.characters(map("".join, lines)), self._numbered(words)


class Metrics:
    """`bleu`, `bleu_lc`, `ter`, `chrf` and `chrf_pp` against one set of references."""

    def __init__(self, references: Sequence[Lines], language: str) -> None:
        self._lengths = {f"reference {n}": len(lines) for n, lines in enumerate(references, 1)}
        check_same_length(self._lengths)
        asian = languages.is_east_asian(language) and not languages.has_spaces(language)
        tokeniser = languages.bleu_tokeniser(language)
        self._metrics = {
            "bleu": _Bleu(BLEU(tokenize=tokeniser), references),
            "ter": _Ter(TER(normalized=asian, asian_support=asian), references),
            "chrf": _Chrf(CHRF(), references),
            "bleu_lc": _Bleu(BLEU(tokenize=tokeniser, lowercase=True), references),
            "chrf_pp": _Chrf(CHRF(word_order=2), references),
        }

    def statistics(self, name: str, hypotheses: Lines) -> Array:
        """[lines, the metric's counts]."""
        check_same_length({"the translation": len(hypotheses), **self._lengths})
        return self._metrics[name].statistics(hypotheses)

    def score(self, name: str, statistics: Array) -> float:
        summed = statistics.sum(axis=0).tolist()
        return float(self._metrics[name].metric._compute_score_from_stats(summed).score)

    def signatures(self) -> dict[str, str]:
        return {name: str(one.metric.get_signature()) for name, one in self._metrics.items()}

    def of_runs(self, runs: Sequence[Lines], shown: int, metric: str = "bleu") -> dict[str, Any]:
        """One system's scores, as JSON. They are of the run `shown`, but for means and deviations.

        `statistics` are the counts of `metric` in every run, and `by_line` its score of each line.
        """
        chosen = METRICS[metric]
        of_all = {
            one.column: np.array([self.statistics(one.column, lines) for lines in runs])
            for one in METRICS.values()
        }
        counts = {
            name: of_all[name][shown] if name in of_all else self.statistics(name, runs[shown])
            for name in self._metrics
        }
        row: dict[str, float | None] = {name: self.score(name, v) for name, v in counts.items()}
        for name, statistics in of_all.items():
            scores = [self.score(name, run) for run in statistics]
            row[f"{name}_mean"] = float(np.mean(scores))
            row[f"{name}_sd"] = float(np.std(scores, ddof=1)) if len(runs) > 1 else None
        return {
            "row": row,
            "signatures": self.signatures(),
            "statistics": of_all[chosen.column].tolist(),
            "by_line": chosen.of_sentences(counts[chosen.column]).round(1).tolist(),
            "sentences": {name: counts[name].tolist() for name in ("bleu", "ter")},
        }
