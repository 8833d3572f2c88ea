"""BLEU, TER and chrF from sacreBLEU, with the settings that the target language needs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU, CHRF, TER

from lexmt import languages
from lexmt.arrays import Array
from lexmt.evaluate.ter import edits
from lexmt.io.files import check_same_length


class _CompiledTER(TER):
    def _compute_segment_statistics(
        self, hypothesis: str, ref_kwargs: dict[str, Any]
    ) -> list[float]:
        references = ref_kwargs["ref_words"]
        fewest = min(edits(hypothesis.split(), reference) for reference in references)
        return [fewest, sum(map(len, references)) / len(references)]


class Metrics:
    """`bleu`, `bleu_lc`, `ter` and `chrf` against one set of references."""

    def __init__(self, references: Sequence[Sequence[str]], language: str) -> None:
        self._lengths = {f"reference {n}": len(lines) for n, lines in enumerate(references, 1)}
        check_same_length(self._lengths)
        asian = languages.is_east_asian(language) and not languages.has_spaces(language)
        bleu: dict[str, Any] = {
            "tokenize": languages.bleu_tokeniser(language),
            "force": True,
            "references": references,
        }
        self._metrics = {
            "bleu": BLEU(**bleu),
            "ter": _CompiledTER(normalized=asian, asian_support=asian, references=references),
            "chrf": CHRF(references=references),
            "bleu_lc": BLEU(lowercase=True, **bleu),
        }

    def statistics(self, name: str, hypotheses: Sequence[str]) -> Array:
        """[lines, the metric's counts]."""
        check_same_length({"the translation": len(hypotheses), **self._lengths})
        return np.array(self._metrics[name]._extract_corpus_statistics(hypotheses, None), float)

    def score(self, name: str, statistics: Array) -> float:
        return float(
            self._metrics[name]._compute_score_from_stats(statistics.sum(axis=0).tolist()).score
        )

    def signatures(self) -> dict[str, str]:
        return {name: str(metric.get_signature()) for name, metric in self._metrics.items()}
