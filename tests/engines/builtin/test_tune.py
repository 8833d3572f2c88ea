import numpy as np
import pytest
from helpers import random_text
from sacrebleu.metrics import BLEU, CHRF

from lexmt.arrays import ragged
from lexmt.arrays.sentences import encode
from lexmt.engines.builtin.tune.bleu import References
from lexmt.engines.builtin.tune.chrf import chrf_of
from lexmt.engines.builtin.tune.mira import Pool, optimise
from lexmt.engines.builtin.tune.objective import LONGEST, Objective, corpus_score, speller


def as_ids(sentences):
    words = np.array([int(word[1:]) for sentence in sentences for word in sentence], np.int32)
    return ragged.starts_of(np.array([len(sentence) for sentence in sentences])), words


@pytest.mark.parametrize("seed", range(4))
def test_bleu_matches_sacrebleu_with_several_references(seed):
    ours, *theirs = ([["w0", *w] for w in random_text(seed * 9 + n, 50, 3, 12)] for n in range(4))
    statistics = References([as_ids(t) for t in theirs]).statistics(np.arange(50), as_ids(ours), 2)
    lines = [[" ".join(words) for words in text] for text in (ours, *theirs)]
    assert corpus_score(statistics) == pytest.approx(BLEU().corpus_score(lines[0], lines[1:]).score)


@pytest.mark.parametrize("features", [2, 30])
def test_mira_finds_the_weights_that_explain_quality(features):
    rng = np.random.default_rng(1)
    truth, values = (
        rng.normal(size=features),
        rng.normal(size=(300 * 20, features)).astype(np.float32),
    )
    quality = 1 / (1 + np.exp(-values @ truth / np.linalg.norm(truth)))
    statistics = np.column_stack(
        [*(20 * quality**n for n in (1, 2, 3, 4)), np.full((len(values), 5), 20)]
    )
    pool = Pool(np.arange(301) * 20, values, statistics.astype(np.float32))
    found = optimise(pool, np.full(features, 0.01), rng)
    assert found @ truth / np.linalg.norm(found) / np.linalg.norm(truth) > 0.97


def chrf_statistics(ours, versions, sentences):
    text = encode(ours)
    objective = Objective(
        "chrf++", list(map(encode, versions)), text.vocabulary, speller(str.split)
    )
    words = ragged.starts_of(text.lengths), text.tokens[text.tokens > 0]
    return objective.statistics(np.array(sentences), words, 2)


@pytest.mark.parametrize("seed", range(3))
def test_chrf_matches_sacrebleu_while_the_output_is_not_too_long(seed):
    ours = random_text(seed, 50, 3, 6)
    theirs = [[["w0", "w1", *w] for w in random_text(seed + n, 50, 3, 12)] for n in (7, 8)]
    lines = [[" ".join(words) for words in text] for text in (ours, *theirs)]
    expected = CHRF(word_order=2).corpus_score(lines[0], lines[1:]).score
    assert corpus_score(chrf_statistics(ours, theirs, range(50))) == pytest.approx(expected)


def test_tuning_for_chrf_holds_the_length():
    """Each further guess finds a missing word often enough to raise plain chrF++."""
    rng = np.random.default_rng(1)
    references = [[f"{n}-{rng.integers(10**6)}" for n in range(20)] for _ in range(300)]
    guesses = [[w if rng.random() < 0.5 else "x" * len(w) for w in line * 2] for line in references]
    lengths = np.tile(np.arange(10, 40), 300)
    ours = [guesses[row // 30][:length] for row, length in enumerate(lengths)]
    statistics = chrf_statistics(ours, [references], np.arange(9000) // 30)
    features = np.column_stack([lengths - 20, (lengths - 20) ** 2 / 10]).astype(np.float32)
    weights = optimise(Pool(np.arange(301) * 30, features, statistics), np.array([0.5, -0.2]), rng)
    plain = chrf_of(statistics.reshape(300, 30, -1).sum(axis=0))
    assert lengths[plain.argmax()] > 30
    assert 0.9 <= lengths[np.argmax(features @ weights)] / 20 <= LONGEST + 0.03
