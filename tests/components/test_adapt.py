"""The weights for text that is unlike the corpus, and the words' general frequencies."""

import numpy as np
import pytest
from helpers import toy_model, toy_pairs

from lexmt.arrays.keyed import Keyed
from lexmt.component import CONTEXT, HOOKS, Saved
from lexmt.components.adapt import OUT_OF_DOMAIN, Adapt
from lexmt.components.adapt.frequencies import frequency_features, general_frequencies
from lexmt.components.adapt.weights import FREQUENCY_WEIGHTS
from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.decode.structures import WORDS
from lexmt.engines.builtin.model import Model
from lexmt.engines.builtin.tune.bleu import ORDER
from lexmt.engines.builtin.tune.tuner import Schedule, fit_length
from lexmt.engines.builtin.tuning import Tuner, tune_model
from lexmt.stages.code import reference_to
from lexmt.translation.hypothesis import DEFAULT

SOURCE, TARGET = map(list, zip(*toy_pairs(40, 2), strict=True))
DEV = Parallel(SOURCE, [TARGET])
FAMILIAR, STRANGE = "The big cat sees the dog.", "Dog cat horse house."
# "big" has two translations, of which the corpus prefers the first.
PAIRS = [
    (a, b.replace("duży", "wielki") if n % 3 == 0 else b)
    for n, (a, b) in enumerate(toy_pairs(500, 1))
]


def adapted(frequencies, **switches):
    settings = Adapt.create("adapt", switches, {*HOOKS, CONTEXT}).settings
    parts = {"frequencies": frequencies, "capitalised": []}
    return toy_model(PAIRS, [Saved("adapt", settings, parts, reference_to(Adapt))])


def words(model, lines, weights):
    (found,) = model.translate(lines, [weights], Search())
    return [[word for segment in one.segments for word in segment.words] for one in found]


def test_only_a_sentence_unlike_the_corpus_takes_the_second_weights():
    model = Model(adapted(Keyed.of([])), 1)
    coverage = model.ngram_coverage(model.tokeniser([FAMILIAR, STRANGE]))
    assert coverage[0] > 0.9 and coverage[1] < 0.3
    plain = {DEFAULT: model.initial_weights, OUT_OF_DOMAIN: model.initial_weights}
    jumpy = plain | {OUT_OF_DOMAIN: model.initial_weights | {"distortion": -50.0}}
    before, after = (words(model, [FAMILIAR, STRANGE], weights) for weights in (plain, jumpy))
    assert before[0] == after[0] and before[1] != after[1]


@pytest.mark.parametrize("novelty", [True, False])
def test_the_second_weights_are_tuned_if_they_are_wanted(novelty):
    weights = tune_model(
        adapted(Keyed.of([]), novelty=novelty), DEV, Search(), Schedule(1, 10), 1, 1
    ).weights
    assert list(weights) == ([DEFAULT, OUT_OF_DOMAIN] if novelty else [DEFAULT])
    assert not novelty or FREQUENCY_WEIGHTS.items() <= weights[OUT_OF_DOMAIN].items()


def test_general_frequencies_are_wordfreqs():
    common, rare, unlisted = general_frequencies("tr").first_numbers(["ve", "kirpi", "xqz"], -9)
    assert -2 < common < -1 and -7 < rare < -5 and unlisted == -9
    assert len(general_frequencies("ee").hashes) == 0


def test_the_frequency_features_follow_their_definition():
    table = Keyed.of(["a", "b"], np.array([[-2.0], [-6.0]]))
    found = frequency_features(table, ["a", "b", "c", "1"], np.array([-3.0, -1.0, -7.0, -1.0]))
    assert found["general"].tolist() == [0, -2, -3.5, 0] and found["shift"].tolist() == [
        1,
        -3,
        -0.5,
        0,
    ]


def test_general_frequency_can_overrule_the_corpus():
    model = Model(
        adapted(Keyed.of(["wielki", "duży"], np.array([[-2.0], [-7.0]])), novelty=False), 1
    )
    chosen = [
        words(model, [FAMILIAR], {DEFAULT: model.initial_weights | more})[0]
        for more in ({}, FREQUENCY_WEIGHTS)
    ]
    assert "duży" in chosen[0] and "wielki" in chosen[1]


@pytest.mark.parametrize("penalty", [-1.6, 0.6])
def test_fitting_the_length_brings_the_output_towards_the_references(penalty):
    rng = np.random.default_rng(1)

    def padded(line):
        return " ".join(f"{word} no" if rng.random() < 0.4 else word for word in line.split())

    model = Model(toy_model([(a, padded(b)) for a, b in PAIRS]), 1)
    dev = Tuner(model, Search(), Schedule(), 1).dev_set(
        Parallel(SOURCE, [list(map(padded, TARGET))]), DEFAULT
    )
    start = model.vector(model.initial_weights | {"words": penalty})
    fitted = fit_length(dev, start, Search())
    totals = [
        dev.translate(weights, Search(), 1).statistics.sum(axis=0) for weights in (start, fitted)
    ]
    errors = [abs(total[ORDER] / total[-1] - 1) for total in totals]
    assert errors[1] < errors[0] / 2 and np.flatnonzero(start != fitted).tolist() == [WORDS]
