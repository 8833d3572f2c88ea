"""Tuning a model on a dev set, for the metric as the target language is scored."""

import logging
from collections.abc import Mapping

import numpy as np
from sacrebleu.metrics import BLEU

from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.model import Model, Trained
from lexmt.engines.builtin.source import LONGEST
from lexmt.engines.builtin.tune.objective import Objective, Speller, speller
from lexmt.engines.builtin.tune.tuner import DevSet, Schedule, tune
from lexmt.errors import InputError
from lexmt.languages import bleu_tokeniser
from lexmt.text.tokenise import folded
from lexmt.translation.hypothesis import DEFAULT, Tuned

log = logging.getLogger(__name__)


def tune_model(
    model: Trained, dev: Parallel, search: Search, schedule: Schedule, seed: int, threads: int
) -> Tuned:
    tuner = Tuner(Model(model, threads), search, schedule, seed)
    weights, curve = tuner.optimum(
        tuner.dev_set(_short_lines(model, dev), DEFAULT), tuner.model.initial_weights
    )
    log.info("dev score %.2f after %d iterations", max(curve), len(curve) - 1)
    return Tuned({DEFAULT: weights}, curve)


def add_weights(
    model: Trained,
    dev: Parallel,
    tuned: Tuned,
    search: Search,
    schedule: Schedule,
    seed: int,
    threads: int,
) -> Tuned:
    """`tuned` is without the components that have `more_weights`."""
    tuner, dev = Tuner(Model(model, threads), search, schedule, seed), _short_lines(model, dev)
    default = dict.fromkeys(tuner.model.initial_weights, 0.0) | tuned.weights[DEFAULT]
    weights = {DEFAULT: default}
    for component in tuner.model.components:
        for kind, given in component.more_weights(tuner, dev, tuned.weights[DEFAULT]).items():
            weights[kind] = weights.get(kind, default) | given
    return tuned._replace(weights=weights)


def _short_lines(model: Trained, dev: Parallel) -> Parallel:
    short = np.flatnonzero(model.tokenisers.source(dev.source).lengths <= LONGEST).tolist()
    if not short:
        raise InputError(f"Every dev line has over {LONGEST} tokens. Give one sentence a line.")
    if left_out := len(dev.source) - len(short):
        log.warning(
            "%d dev lines have over %d tokens, and are left out of tuning", left_out, LONGEST
        )
    return dev.take(short)


class Tuner:
    def __init__(self, model: Model, search: Search, schedule: Schedule, seed: int) -> None:
        self.model, self._search, self._schedule, self._seed = model, search, schedule, seed
        self._spell = _speller(model.tokenisers.target.language)

    def dev_set(self, dev: Parallel, kind: str) -> DevSet:
        """For tuning the weights of this kind."""
        batch = self.model.gather(self.model.tokeniser(dev.source), kind)
        references = [folded(self.model.tokenisers.target(lines)) for lines in dev.references]
        objective = Objective(self._schedule.metric, references, batch.vocabulary, self._spell)
        return DevSet(self.model.decoder(batch), objective)

    def optimum(
        self, dev: DevSet, start: Mapping[str, float]
    ) -> tuple[dict[str, float], list[float]]:
        """The best weights, and the score after each iteration."""
        found = tune(dev, self.model.vector(start), self._search, self._schedule, self._seed)
        return dict(
            zip(self.model.initial_weights, found.weights.tolist(), strict=True)
        ), found.curve


def _speller(language: str) -> Speller:
    """Words to the units that BLEU counts, which in Chinese are characters."""
    tokeniser = BLEU(tokenize=bleu_tokeniser(language)).tokenizer
    return speller(
        lambda word: [word] if word.isascii() and word.isalpha() else tokeniser(word).split()
    )
