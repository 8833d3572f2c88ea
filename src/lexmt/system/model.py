"""A trained model: what turns lines into a decoder's problem, and that into drafts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexmt.arrays import Array, store
from lexmt.arrays.sentences import ids_of, look_up
from lexmt.engine.decode.decoder import Decoder, Search, copies
from lexmt.engine.decode.structures import DECODER_FEATURES
from lexmt.engine.lm.model import LanguageModel
from lexmt.engine.phrases.extract import FEATURES as PHRASE_FEATURES
from lexmt.engine.phrases.index import PhraseIndex, find_options
from lexmt.languages import Pair
from lexmt.system.batch import Batch
from lexmt.system.draft import COPY, PHRASE, Draft
from lexmt.text.tokenise import TextSettings, Tokeniser

BATCH = 1000  # lines that are translated together

# Tuning starts from Moses' default weights.
_INITIAL = {
    **dict.fromkeys(DECODER_FEATURES, 0.3),
    "lm": 0.5,
    "words": -1.0,
    "phrases": 0.2,
    **dict.fromkeys(PHRASE_FEATURES, 0.2),
    "copies": -3.0,
}


class Model:
    def __init__(
        self, pair: Pair, text: TextSettings, lm: Path, phrases: Path, threads: int
    ) -> None:
        self.tokeniser = Tokeniser(pair.source, text)
        self.lm = store.load(LanguageModel, lm)
        self.index = store.load(PhraseIndex, phrases)
        self.threads = threads
        self.initial_weights = _INITIAL
        self._source_ids = ids_of(self.index.source_vocabulary)
        self._lm_ids = ids_of(self.lm.vocabulary)

    def vector(self, weights: dict[str, float]) -> Array:
        return np.array([weights[name] for name in self.initial_weights])

    def prepare(self, lines: Sequence[str]) -> tuple[Batch, Decoder]:
        batch = Batch(lines, self.tokeniser(lines))
        found = find_options(self.index, batch.text.tokens_in(self._source_ids), self.threads)
        batch.offer(found.widened(0, 1), self.index.target_vocabulary, PHRASE)
        left = batch.uncovered()
        batch.unknown[left] = ~batch.is_protected[left]
        penalty = np.append(np.zeros(len(PHRASE_FEATURES)), 1)
        batch.offer(copies(left, batch.text.tokens[left], penalty), batch.text.vocabulary, COPY)
        options = batch.options()
        lm_words = look_up(map(str.lower, batch.spelling), self._lm_ids)[options.phrases.words]
        decoder = Decoder(
            batch.text.starts, batch.walls, options, self.lm.nodes, lm_words, self.threads
        )
        return batch, decoder

    def drafts(
        self, lines: Sequence[str], weights: Sequence[dict[str, float]], search: Search
    ) -> list[list[Draft]]:
        """The best translation of every line, under each set of weights."""
        batch, decoder = self.prepare(lines)
        return [
            batch.drafts(decoder.phrases, decoder.decode(self.vector(w), search)) for w in weights
        ]
