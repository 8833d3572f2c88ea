"""Tuning a model on a dev set, for BLEU as the target language is scored."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from sacrebleu.metrics import BLEU

from lexmt.arrays import Array, ragged
from lexmt.arrays.ngrams import Ragged
from lexmt.corpus.read import Parallel
from lexmt.engine.decode.decoder import Search
from lexmt.engine.tune.bleu import References
from lexmt.engine.tune.tuner import INITIAL_WEIGHTS, Schedule, Task, Tuned, fit_length, tune
from lexmt.languages import bleu_tokeniser
from lexmt.system.guided.features import NOVEL
from lexmt.system.model import Model, Weights
from lexmt.text.tokenise import folded

NOVEL_SHARE = 0.4  # of the dev set


class Tuner:
    def __init__(self, model: Model, search: Search, schedule: Schedule, seed: int) -> None:
        self._model, self._target = model, model.tokenisers.target
        self._spell = _speller(self._target.language)
        self._search, self._schedule, self._seed = search, schedule, seed
        self._initial = model.vector(model.initial_weights)

    def tune(self, dev: Parallel) -> tuple[Weights, list[float]]:
        """The weights, and BLEU after each iteration."""
        model = self._model
        twofold = model.guide is not None and model.guide.switches["novelty"]
        tuned = self._tune(self._task(dev, hide=not twofold))
        vectors = {"familiar": tuned.weights} | ({"novel": self._novel(dev)} if twofold else {})
        named = {
            kind: dict(zip(model.initial_weights, v.tolist(), strict=True))
            for kind, v in vectors.items()
        }
        return named, tuned.curve

    def _task(self, dev: Parallel, hide: bool) -> Task:
        batch = self._model.gather(dev.source, self._model.tokeniser(dev.source), hide)
        versions = []
        for reference in dev.references:
            text = folded(self._target(reference))
            unit_starts, units = self._spell(["", *text.vocabulary[1:]])  # a boundary has no units
            starts, indices = ragged.take(unit_starts, text.tokens)
            versions.append((starts[text.starts], units[indices]))
        return Task(self._model.decoder(batch), self._spell(batch.spelling), References(versions))

    def _tune(self, task: Task) -> Tuned:
        return tune(task, self._initial, self._search, self._schedule, self._seed)

    def _novel(self, dev: Parallel) -> Array:
        """Weights for text that is unlike the corpus.

        A dev set from the corpus's domain rewards long remembered phrases and a bold language
        model, which fail elsewhere. So these are tuned on its least familiar lines, and then taken
        halfway back to the defaults.
        """
        familiarity = self._model.familiarity(self._model.tokeniser(dev.source))
        rows = np.argsort(familiarity, kind="stable")[: math.ceil(NOVEL_SHARE * len(familiarity))]
        source, *references = (
            [lines[row] for row in rows] for lines in (dev.source, *dev.references)
        )
        task = self._task(Parallel(source, references), hide=True)
        tuned = self._tune(task).weights
        sizes = [
            np.abs(weights[: len(INITIAL_WEIGHTS)]).sum() for weights in (self._initial, tuned)
        ]
        halfway = (tuned * sizes[0] / sizes[1] + self._initial) / 2
        named = dict(zip(self._model.initial_weights, halfway, strict=True))
        return fit_length(task, self._model.vector(named | NOVEL), self._search)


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
