"""BLEU, TER and chrF as sacreBLEU defines them, with the settings that the target language needs.

sacreBLEU prepares the text, turns counts into scores, and signs them. The counting is compiled,
since in plain Python it would take longer than decoding the text.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU, CHRF, TER

from lexmt import languages
from lexmt.arrays import Array, ragged
from lexmt.arrays.ngrams import NGrams, Ragged, totals
from lexmt.engines.builtin.tune.bleu import ORDER, References
from lexmt.evaluate.ter import edits
from lexmt.io.files import check_same_length

Lines = Sequence[str]


class _Metric:
    def __init__(self, metric: Any, references: Sequence[Lines]) -> None:
        self.metric, metric.num_refs = metric, len(references)
        self.references = [self.prepared(lines) for lines in references]

    def prepared(self, lines: Lines) -> list[list[str]]:
        return [self.metric._preprocess_segment(line).split() for line in lines]

    def statistics(self, lines: Lines) -> Array:
        """[lines, the metric's counts], in sacreBLEU's order."""
        raise NotImplementedError


class _Bleu(_Metric):
    def __init__(self, metric: BLEU, references: Sequence[Lines]) -> None:
        super().__init__(metric, references)
        self._ids: dict[str, int] = defaultdict(count().__next__)
        self._counter = References(list(map(self._numbered, self.references)))

    def _numbered(self, lines: list[list[str]]) -> Ragged:
        words = np.fromiter(map(self._ids.__getitem__, chain(*lines)), np.int32)
        return ragged.starts_of(np.fromiter(map(len, lines), np.int64)), words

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
        """Each line's counts are against the reference that suits it best."""
        ours, order = _characters(self.prepared(lines)), CHRF.CHAR_ORDER
        rows = np.arange(len(lines), dtype=np.int32)
        options = []
        for theirs in map(_characters, self.references):
            wanted, matches = totals(theirs[0], order), NGrams([theirs], order).matches(rows, ours)
            counts = np.stack([totals(ours[0], order) * (wanted > 0), wanted, matches], axis=2)
            options.append(counts.reshape(len(lines), -1))
        scores = [list(map(self.metric._compute_f_score, option.tolist())) for option in options]
        return np.array(options)[np.argmax(scores, axis=0), rows]


def _characters(lines: list[list[str]]) -> Ragged:
    texts = list(map("".join, lines))
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.int32).copy()
    return ragged.starts_of(np.fromiter(map(len, texts), np.int64)), codes


class Metrics:
    """`bleu`, `bleu_lc`, `ter` and `chrf` against one set of references."""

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

    def of_runs(self, runs: Sequence[Lines], shown: int) -> dict[str, Any]:
        """One system's scores, as JSON. Most are of the run `shown`; BLEU is counted for all."""
        statistics = np.array([self.statistics("bleu", lines) for lines in runs])
        bleus = [self.score("bleu", run) for run in statistics]
        counts = {name: self.statistics(name, runs[shown]) for name in ("ter", "chrf", "bleu_lc")}
        row: dict[str, float | None] = {"bleu": bleus[shown]}
        row |= {name: self.score(name, v) for name, v in counts.items()}
        row |= {
            "bleu_mean": float(np.mean(bleus)),
            "bleu_sd": float(np.std(bleus, ddof=1)) if len(runs) > 1 else None,
        }
        return {
            "row": row,
            "signatures": self.signatures(),
            "statistics": statistics.tolist(),
            "sentences": {"bleu": statistics[shown].tolist(), "ter": counts["ter"].tolist()},
        }
