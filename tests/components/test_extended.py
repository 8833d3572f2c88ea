"""The features beyond Moses' standard ones."""

import math
import random
from collections import Counter
from itertools import pairwise

import pytest
from helpers import change, random_text, systems_of, toy_experiment

from lexmt.arrays import store
from lexmt.arrays.sentences import encode
from lexmt.components.extended import clustering
from lexmt.components.extended.classes import ClassModel, learn_classes
from lexmt.components.extended.spelling import compare_spelling, likeness
from lexmt.corpus.read import Parallel
from lexmt.text.tokenise import tokenisers


def likelihood(tokens, classes):
    """Of each word's neighbours, given its class."""
    events = [
        event for a, b in pairwise(tokens) for event in ((classes[a], ">", b), (classes[b], "<", a))
    ]
    totals = Counter(event[0] for event in events)
    return sum(n * math.log(n / totals[event[0]]) for event, n in Counter(events).items())


@pytest.mark.parametrize("seed", range(3))
def test_no_word_would_do_better_in_another_class(seed, monkeypatch):
    monkeypatch.setattr(clustering, "_SWEEPS", 30)
    monkeypatch.setattr(clustering, "_TABULATED", 20)
    text = encode(random_text(seed, 60))
    tokens, classes = text.tokens.tolist(), clustering.cluster(text, 3).tolist()
    best = likelihood(tokens, classes)
    for word in set(tokens):
        for other in range(3):
            assert likelihood(tokens, [*classes[:word], other, *classes[word + 1 :]]) <= best + 1e-6


def test_an_unseen_word_gets_the_class_of_its_ending(tmp_path):
    stems = [a + b + c for a in "bdfgk" for b in "aeiou" for c in "lmnp"]
    text = encode(line for stem in stems for line in (["is", f"{stem}ing"], ["has", f"{stem}ted"]))
    store.save(learn_classes([text], 1), tmp_path)
    seen, unseen, other = ClassModel(tmp_path).ids(["baling", "zzzing", "zzzted"])
    assert seen == unseen != other


def spelt(seed, size, letters):
    rng = random.Random(seed)
    words = [f"{a}{b}" for a in ("ta", "mi", "no", "su") for b in ("ka", "ki", "la")]
    return [
        " ".join(rng.choices(words, k=8)).replace("k", rng.choice(letters)) for _ in range(size)
    ]


@pytest.mark.parametrize(
    ("letters", "least", "most"), [("k", 2, 30), ("kkc", -0.2, 0.2), ("c", -30, -2)]
)
def test_words_gain_by_the_dev_sets_spelling_only_where_it_differs(letters, least, most):
    corpus, dev = encode(map(str.split, spelt(1, 3000, "kkc"))), spelt(2, 300, letters)
    ratios = compare_spelling(corpus, Parallel(dev, [dev]), tokenisers("es-nah", {}))
    with_k, with_c, neither, empty = likeness(ratios, ["taka", "taca", "xyz", ""])
    assert least < with_k - with_c < most
    assert neither == empty == 0


def test_strategies_share_the_baselines_tuning_and_the_standard_system_has_no_more_features(
    tmp_path,
):
    config = toy_experiment(tmp_path, strategies=["guided", "control"])
    systems = systems_of(config)
    assert len({tuple(system.engine.tuning) for system in systems.values()}) == 1
    assert [one["name"] for one in systems["baseline"].engine.package["components"]] == ["extended"]
    change(config, extended={"counts": False, "classes": False, "spelling": False})
    assert systems_of(config)["baseline"].engine.package["components"] == []
