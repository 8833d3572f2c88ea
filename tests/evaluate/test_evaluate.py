import numpy as np
import pytest
from helpers import random_text
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.metrics.lib_ter import translation_edit_rate
from scored import system

from lexmt.errors import InputError
from lexmt.evaluate.accuracy import word_accuracy
from lexmt.evaluate.metrics import Metrics
from lexmt.evaluate.significance import METRICS, Bootstrap
from lexmt.evaluate.ter import edits


@pytest.mark.parametrize(
    ("words", "longest", "count"), [(3, 8, 300), (10, 25, 60), (4, 60, 4), (60, 130, 4)]
)
def test_edit_counts_are_sacrebleus(words, longest, count):
    for ours, theirs in zip(*(random_text(s, count, words, longest) for s in (1, 2)), strict=True):
        assert edits(ours, theirs) == translation_edit_rate(ours, theirs)[0]


def scored(metrics, name, lines):
    return metrics.score(name, metrics.statistics(name, lines))


@pytest.mark.parametrize("seed", range(6))
def test_scores_are_sacrebleus(seed):
    odd = {"w1": "W0,", "w2": "ż😀", "w3": "a\u00a0b", "w4": "(w0)"}
    ours, *theirs = (
        [" ".join(odd.get(w, w) for w in words) for words in random_text(10 * seed + n, 40, 6)]
        for n in range(2 + seed % 3)
    )
    metrics = Metrics(theirs, "pl")
    for name, metric in {
        "bleu": BLEU(),
        "bleu_lc": BLEU(lowercase=True),
        "ter": TER(),
        "chrf": CHRF(),
        "chrf_pp": CHRF(word_order=2),
    }.items():
        assert scored(metrics, name, ours) == pytest.approx(metric.corpus_score(ours, theirs).score)
    for name, _, of_corpus, _ in METRICS.values():
        totals = metrics.statistics(name, ours).sum(axis=0)
        assert of_corpus(totals) == pytest.approx(scored(metrics, name, ours))
    sentences = [
        CHRF(word_order=2).sentence_score(line, references).score
        for line, *references in zip(ours, *theirs, strict=True)
    ]
    assert metrics.of_runs([ours], 0, "chrf++")["by_line"] == pytest.approx(sentences, abs=0.051)


def test_chinese_is_scored_by_character():
    metrics = Metrics([["我今天很喜欢吃苹果"]], "zh")
    assert scored(metrics, "ter", ["我今天很喜欢吃芒果"]) == pytest.approx(100 / 9)
    assert scored(metrics, "bleu", ["我今天很喜欢吃芒果"]) > 70
    assert "tok:zh" in metrics.signatures()["bleu"]
    assert "norm:yes" in metrics.signatures()["ter"] and "asian:yes" in metrics.signatures()["ter"]


def test_references_of_another_length_are_refused():
    with pytest.raises(InputError, match="the translation has 2, reference 1 has 1"):
        Metrics([["a b c d"]], "en").statistics("bleu", ["a b c d", "e"])


def test_word_accuracy_goes_by_frequency():
    found = word_accuracy([["a", "a", "b"], ["c"]], [["a", "b", "b"], ["d"]], {"a": 3, "b": 5000})
    assert found == pytest.approx([0, None, 200 / 3, None, None, None, 200 / 3])


def test_a_real_gain_is_found_and_its_interval_agrees():
    rng = np.random.default_rng(0)
    one = system(rng)
    systems = {"base": one, "same": one, **{str(s): system(rng, s) for s in np.arange(4, 8, 0.25)}}
    found = Bootstrap(systems, 1).against("base")
    assert (
        found["same"].gain == 0 and found["same"].p_value == 1 and found["7.75"].p_adjusted < 0.01
    )
    for gain in found.values():
        assert gain.p_adjusted >= gain.p_value
        assert (gain.p_adjusted < 0.05) == (gain.gain_low > 0 or gain.gain_high < 0)


@pytest.mark.parametrize(("rivals", "runs", "noise"), [(1, 1, 0), (8, 1, 0), (1, 3, 0.5)])
def test_equal_systems_are_seldom_called_different(rivals, runs, noise):
    rng, called = np.random.default_rng(0), []
    for _ in range(100):
        systems = {str(n): system(rng, 4, runs, noise) for n in range(rivals + 1)}
        called.append(min(c.p_adjusted for c in Bootstrap(systems, 1).against("0").values()) < 0.05)
    assert np.mean(called) <= 0.1


def test_systems_with_the_same_weights_share_their_tuning_noise():
    base = system(np.random.default_rng(0), 4, 3, 0.5)
    better = base.copy()
    better[:, :20, 2:6] = better[:, :20, 6:]
    systems = {"base": base, "api": better}
    assert Bootstrap(systems, 1).against("base")["api"].p_value > 0.05
    assert Bootstrap(systems, 1, {"api": "base"}).against("base")["api"].p_value < 0.05


def test_the_spread_of_one_run_is_unknown():
    metrics = Metrics([["a b c d"]], "en")
    assert metrics.of_runs([["a b c d"]], 0)["row"]["bleu_sd"] is None
    assert metrics.of_runs([["a b c d"]] * 2, 0)["row"]["bleu_sd"] == 0


def test_a_noisy_system_beside_a_steady_one_is_seldom_called_different():
    rng, steady = np.random.default_rng(0), system(np.random.default_rng(1))
    called = []
    for _ in range(300):
        noisy = np.repeat(steady, 3, axis=0).astype(float)
        noisy[:, :, 2:6] *= rng.normal(1, 0.05, (3, 1, 1))
        systems = {"steady": np.repeat(steady, 3, axis=0), "noisy": noisy}
        called.append(Bootstrap(systems, 1).against("steady")["noisy"].p_value < 0.05)
    assert np.mean(called) < 0.08


def test_one_systems_heavy_tails_leave_the_others_intervals_alone():
    rng = np.random.default_rng(0)
    base = np.repeat(system(rng), 2, axis=0)
    systems = {"base": base, "good": np.repeat(system(rng, 6), 2, axis=0)}
    alone = Bootstrap(systems, 1).against("base")["good"]
    wild = {str(n): system(rng, 4, 2, 1) for n in range(5)}
    among = Bootstrap(systems | wild, 1).against("base")["good"]
    assert among.gain_high - among.gain < 1.6 * (alone.gain_high - alone.gain)


def test_another_alignment_widens_the_interval():
    rng = np.random.default_rng(0)
    systems = {name: np.tile(system(rng), (1, 5, 1)) for name in "ab"}
    shared, own = (Bootstrap(systems, 1, None, keys).against("a")["b"] for keys in ({}, {"b": "b"}))
    assert (own.gain_high - own.gain) / (shared.gain_high - shared.gain) == pytest.approx(2**0.5)
