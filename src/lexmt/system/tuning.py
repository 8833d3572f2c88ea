"""Tuning a model on a dev set, for BLEU as the target language is scored."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from sacrebleu.metrics import BLEU

from lexmt.arrays import ragged
from lexmt.corpus.read import Parallel
from lexmt.engine.decode.decoder import Search
from lexmt.engine.tune.bleu import Ragged, References
from lexmt.engine.tune.tuner import Schedule, Tuned, tune
from lexmt.languages import bleu_tokeniser
from lexmt.system.model import Model
from lexmt.text.tokenise import Tokeniser, folded


def tune_model(
    model: Model, dev: Parallel, target: Tokeniser, search: Search, schedule: Schedule, seed: int
) -> Tuned:
    batch, decoder = model.prepare(dev.source)
    spell = _speller(target.language)
    versions = []
    for reference in dev.references:
        text = folded(target(reference))
        unit_starts, units = spell(["", *text.vocabulary[1:]])  # a boundary has no units
        starts, indices = ragged.take(unit_starts, text.tokens)
        versions.append((starts[text.starts], units[indices]))
    weights = model.vector(model.initial_weights)
    return tune(
        decoder, spell(batch.spelling), References(versions), weights, search, schedule, seed
    )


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
