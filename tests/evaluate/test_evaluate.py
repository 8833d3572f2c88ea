import numpy as np
import pytest
from helpers import random_text
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.metrics.lib_ter import translation_edit_rate

from lexmt.errors import InputError
from lexmt.evaluate.metrics import Metrics
from lexmt.evaluate.significance import bleu_of, compare
from lexmt.evaluate.ter import edits


@pytest.mark.parametrize(
    ("words", "longest", "count"), [(3, 8, 300), (10, 25, 60), (4, 60, 4), (60, 130, 4)]
)
def test_edit_counts_are_sacrebleus(words, longest, count):
    for ours, theirs in zip(*(random_text(s, count, words, longest) for s in (1, 2)), strict=True):
        assert edits(ours, theirs) == translation_edit_rate(ours, theirs)[0]


def scored(metrics, name, lines):
    return metrics.score(name, metrics.statistics(name, lines))


def test_scores_are_sacrebleus_with_several_references():
    ours, *theirs = (
        [" ".join(["W0", *words]) for words in random_text(n, 30, 4)] for n in range(3)
    )
    metrics = Metrics(theirs, "pl")
    for name, metric in {
        "bleu": BLEU(),
        "bleu_lc": BLEU(lowercase=True),
        "ter": TER(),
        "chrf": CHRF(),
    }.items():
        assert scored(metrics, name, ours) == pytest.approx(metric.corpus_score(ours, theirs).score)
    assert bleu_of(metrics.statistics("bleu", ours).sum(axis=0)) == pytest.approx(
        scored(metrics, "bleu", ours)
    )


def test_chinese_is_scored_by_character():
    metrics = Metrics([["我今天很喜欢吃苹果"]], "zh")
    assert scored(metrics, "ter", ["我今天很喜欢吃芒果"]) == pytest.approx(100 / 9)
    assert scored(metrics, "bleu", ["我今天很喜欢吃芒果"]) > 70
    assert "tok:zh" in metrics.signatures()["bleu"]
    assert "norm:yes" in metrics.signatures()["ter"] and "asian:yes" in metrics.signatures()["ter"]


def test_references_of_another_length_are_refused():
    with pytest.raises(InputError, match="the translation has 2, reference 1 has 1"):
        Metrics([["a b c d"]], "en").statistics("bleu", ["a b c d", "e"])


def test_the_bootstrap_finds_a_real_gain_and_seldom_a_false_one():
    rng = np.random.default_rng(0)
    lengths = rng.integers(1, 20, 200)
    totals = np.maximum(lengths[:, None] - np.arange(4), 0)

    def system(skill):
        matches = rng.binomial(totals, rng.beta(skill, 2, (200, 1)) ** np.arange(1, 5))
        return np.column_stack([lengths, lengths, matches, totals]).astype(float)[None]

    one = system(4)
    assert compare(one, one, 1) == (0, 1)
    assert compare(system(8), one, 1).p_value < 0.01
    assert np.mean([compare(system(4), system(4), 1).p_value < 0.05 for _ in range(200)]) < 0.08
