"""Tuning a model on a dev set, for BLEU as the target language is scored."""

import logging
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from sacrebleu.metrics import BLEU

from lexmt.arrays import ragged
from lexmt.arrays.ngrams import Ragged
from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.model import Model, Trained
from lexmt.engines.builtin.source import LONGEST
from lexmt.engines.builtin.tune.bleu import References
from lexmt.engines.builtin.tune.tuner import DevSet, Optimum, Schedule, tune
from lexmt.errors import InputError
from lexmt.languages import bleu_tokeniser
from lexmt.text.tokenise import folded
from lexmt.translation.hypothesis import DEFAULT, Tuned

log = logging.getLogger(__name__)


def tune_model(
    model: Trained, dev: Parallel, search: Search, schedule: Schedule, seed: int, threads: int
) -> Tuned:
    tuner = Tuner(Model(model, threads), search, schedule, seed)
    short = np.flatnonzero(model.tokenisers.source(dev.source).lengths <= LONGEST).tolist()
    if not short:
        raise InputError(f"Every dev line has over {LONGEST} tokens. Give one sentence a line.")
    if left_out := len(dev.source) - len(short):
        log.warning(
            "%d dev lines have over %d tokens, and are left out of tuning", left_out, LONGEST
        )
    dev = dev.take(short)
    optimum = tuner.optimum(tuner.dev_set(dev, DEFAULT))
    log.info("dev BLEU %.2f after %d iterations", max(optimum.curve), len(optimum.curve) - 1)
    vectors = {DEFAULT: optimum.weights}
    for component in tuner.model.components:
        vectors |= component.more_weights(tuner, dev)
    names = tuner.model.initial_weights
    weights = {kind: dict(zip(names, v.tolist(), strict=True)) for kind, v in vectors.items()}
    return Tuned(weights, optimum.curve)


class Tuner:
    def __init__(self, model: Model, search: Search, schedule: Schedule, seed: int) -> None:
        self.model, self.search, self._schedule, self._seed = model, search, schedule, seed
        self.initial = model.vector(model.initial_weights)
        self._spell = _speller(model.tokenisers.target.language)

    def dev_set(self, dev: Parallel, kind: str) -> DevSet:
        """For tuning the weights of this kind."""
        batch = self.model.gather(self.model.tokeniser(dev.source), kind)
        versions = []
        for reference in dev.references:
            text = folded(self.model.tokenisers.target(reference))
            unit_starts, units = self._spell(["", *text.vocabulary[1:]])  # a boundary has no units
            starts, indices = ragged.take(unit_starts, text.tokens)
            versions.append((starts[text.starts], units[indices]))
        return DevSet(
            self.model.decoder(batch), self._spell(batch.vocabulary), References(versions)
        )

    def optimum(self, dev: DevSet) -> Optimum:
        return tune(dev, self.initial, self.search, self._schedule, self._seed)


def _speller(language: str) -> Callable[[Sequence[str]], Ragged]:
    """Words to the units that BLEU counts, which in Chinese are characters."""
    tokeniser = BLEU(tokenize=bleu_tokeniser(language)).tokenizer
    ids: dict[str, int] = {}

    @cache
    def units(word: str) -> list[int]:
        parts = [word] if word.isascii() and word.isalpha() else tokeniser(word).split()
        return [ids.setdefault(part.lower(), len(ids)) for part in parts]

    def spell(words: Sequence[str]) -> Ragged:
        rows = [units(word) for word in words]
        starts = ragged.starts_of(np.array([len(row) for row in rows], np.int64))
        return starts, np.array([unit for row in rows for unit in row], np.int32)

    return spell
