import numpy as np
import pytest
from helpers import random_text
from sacrebleu.metrics import BLEU

from lexmt.arrays import ragged
from lexmt.engines.builtin.tune.bleu import References, corpus_bleu
from lexmt.engines.builtin.tune.mira import Pool, optimise


def as_ids(sentences):
    words = np.array([int(word[1:]) for sentence in sentences for word in sentence], np.int32)
    return ragged.starts_of(np.array([len(sentence) for sentence in sentences])), words


@pytest.mark.parametrize("seed", range(4))
def test_bleu_matches_sacrebleu_with_several_references(seed):
    ours, *theirs = ([["w0", *w] for w in random_text(seed * 9 + n, 50, 3, 12)] for n in range(4))
    statistics = References([as_ids(t) for t in theirs]).statistics(np.arange(50), as_ids(ours), 2)
    lines = [[" ".join(words) for words in text] for text in (ours, *theirs)]
    assert corpus_bleu(statistics) == pytest.approx(BLEU().corpus_score(lines[0], lines[1:]).score)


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
