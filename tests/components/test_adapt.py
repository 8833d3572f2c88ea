"""The weights for text that is unlike the corpus, and the words' general frequencies."""

import numpy as np
import pytest
from helpers import toy_model, toy_pairs

from lexmt.arrays.keyed import Keyed
from lexmt.component import CONTEXT, HOOKS, Saved
from lexmt.components.adapt import FEWEST_LINES, OUT_OF_DOMAIN, Adapt
from lexmt.components.adapt.domain_training import learn_domain
from lexmt.components.adapt.frequencies import frequency_features, general_frequencies
from lexmt.components.adapt.weights import GENERAL_WEIGHTS
from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.model import Model
from lexmt.engines.builtin.tune.tuner import Schedule
from lexmt.engines.builtin.tuning import add_weights, tune_model
from lexmt.stages.code import reference_to
from lexmt.translation.hypothesis import DEFAULT

SOURCE, TARGET = map(list, zip(*toy_pairs(40, 2), strict=True))
DEV = Parallel(SOURCE, [TARGET])
FAMILIAR, STRANGE = (
    "The big cat sees the dog.",
    "Police said that they would not open the road before next week.",
)
# "big" has two translations, of which the corpus prefers the first.
PAIRS = [
    (a, b.replace("duży", "wielki") if n % 3 == 0 else b)
    for n, (a, b) in enumerate(toy_pairs(500, 1))
]
PLAIN = toy_model(PAIRS)


def adapted(frequencies, language="en", **switches):
    settings = Adapt.create("adapt", switches, {*HOOKS, CONTEXT}).settings
    parts = {"frequencies": frequencies, "capitalised": []}
    if settings["novelty"]:
        parts["domain"] = learn_domain(PLAIN.phrases, language)
    return PLAIN._replace(components=[Saved("adapt", settings, parts, reference_to(Adapt))])


def words(model, lines, weights):
    (found,) = model.translate(lines, [weights], Search())
    return [[word for segment in one.segments for word in segment.words] for one in found]


@pytest.mark.parametrize("language", ["en", "ee"])  # with general frequencies, and without
def test_only_a_sentence_unlike_the_corpus_takes_the_second_weights(language):
    model = Model(adapted(Keyed.of([]), language), 1)
    plain = {DEFAULT: model.initial_weights, OUT_OF_DOMAIN: model.initial_weights}
    jumpy = plain | {OUT_OF_DOMAIN: model.initial_weights | {"distortion": -50.0}}
    before, after = (words(model, [FAMILIAR, STRANGE], weights) for weights in (plain, jumpy))
    assert before[0] == after[0] and before[1] != after[1]


def weights_for(dev):
    schedule = Search(50), Schedule(3, 50), 1, 1
    tuned = tune_model(PLAIN, dev, *schedule)
    return tuned.weights, add_weights(adapted(Keyed.of([])), dev, tuned, *schedule).weights


def test_a_familiar_sentence_comes_out_as_the_baselines_does():
    plain, both = weights_for(DEV)
    lines = [*SOURCE, "The big cat-dog sees the Dog and the Xyz."]
    assert words(Model(adapted(Keyed.of([])), 1), lines, both) == words(
        Model(PLAIN, 1), lines, plain
    )
    assert all(
        both[OUT_OF_DOMAIN].get(name, value) == value for name, value in GENERAL_WEIGHTS.items()
    )


def test_a_dev_set_from_another_domain_tunes_the_second_weights():
    source, target = (f"{STRANGE} {FAMILIAR}", f"{STRANGE} Ten kot wielki widzi ten pies.")
    _, both = weights_for(Parallel([source] * FEWEST_LINES, [[target] * FEWEST_LINES]))
    (found,) = words(Model(adapted(Keyed.of([])), 1), [source], both)
    assert "wielki" in found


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
        for more in ({}, {name: GENERAL_WEIGHTS[name] for name in ("general", "shift")})
    ]
    assert "duży" in chosen[0] and "wielki" in chosen[1]
