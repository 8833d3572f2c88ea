import pytest
from helpers import toy_model, toy_pairs

from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.model import Model


def test_the_phrases_scores_add_up_to_the_sentences():
    model = Model(toy_model(toy_pairs(100, 1)), 1)
    lines, weights = ["", "The old cat sees Zed and the dog.", "", "Anna"], model.initial_weights
    (found,) = model.translate(lines, [{"default": weights}], Search(), scored=True)
    decoder = model.decoder(model.gather(model.tokeniser(lines)))
    features = decoder.features(decoder.decode(model.vector(weights), Search()))
    for row in (1, 3):
        scores = [segment.scores for segment in found[row].segments]
        sums = [sum(one.get(name, 0) for one in scores) for name in ("total", *weights)]
        expected = [features[row] @ model.vector(weights), *features[row]]
        assert sums == pytest.approx(expected, abs=0.01)
    for segment in found[1].segments:
        assert segment.scores["lm"] < 0 and segment.scores["words"] == -len(segment.words)
        assert ("copies" in segment.scores) == (segment.words == ["zed"])
