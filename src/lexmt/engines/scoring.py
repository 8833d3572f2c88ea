"""Scoring another toolkit's output on the dev set."""

from collections.abc import Sequence

from sacrebleu.metrics import BLEU, CHRF

from lexmt.languages import bleu_tokeniser


def dev_score(
    lines: Sequence[str], references: Sequence[Sequence[str]], metric: str, language: str
) -> float:
    """Case is ignored, as it is in the built-in engine's tuning."""
    if metric == "bleu":
        scorer = BLEU(tokenize=bleu_tokeniser(language), lowercase=True, force=True)
        return scorer.corpus_score(lines, references).score
    return CHRF(word_order=2, lowercase=True).corpus_score(lines, references).score
