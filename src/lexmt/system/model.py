"""A trained model: what turns lines into a decoder's problem, and that into drafts."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from lexmt.arrays import Array, ragged, store
from lexmt.arrays.sentences import Sentences, ids_of, look_up
from lexmt.arrays.suffixes import find_spans
from lexmt.engine.decode.decoder import Decoder, Search
from lexmt.engine.decode.structures import DECODER_FEATURES
from lexmt.engine.lm.model import LanguageModel
from lexmt.engine.phrases.extract import FEATURES as PHRASE_FEATURES
from lexmt.engine.phrases.index import PhraseIndex, find_options
from lexmt.engine.tune.tuner import INITIAL_WEIGHTS
from lexmt.mwe.match import Expressions, Matcher
from lexmt.system.batch import Batch
from lexmt.system.draft import COPY, PHRASE, TERM, Draft
from lexmt.system.guided import features as guided_features
from lexmt.system.source import BOUND, Source, new_source
from lexmt.system.terms import Terms
from lexmt.text.tokenise import Tokenisers, folded

BATCH = 1000  # lines that are translated together
NOVEL_BELOW = 0.3  # a sentence with less familiarity takes the novel weights, if there are any

# For "familiar" sentences, and perhaps for "novel" ones: each feature's weight.
Weights = dict[str, dict[str, float]]


class Model:
    """`parts` are the paths of `lm` and `phrases`, and of those that a strategy adds.

    They are `guide`; `joined`, the expressions that are one word to the model; and `mwe_NAME`,
    expressions whose number in a source phrase is the feature of that name.
    """

    def __init__(self, tokenisers: Tokenisers, parts: Mapping[str, Path], threads: int) -> None:
        self.tokenisers, self.tokeniser, self.threads = tokenisers, tokenisers.source, threads
        self.lm = store.load(LanguageModel, parts["lm"])
        self.index = store.load(PhraseIndex, parts["phrases"])
        self.terms: Terms | None = None
        self.initial_weights = INITIAL_WEIGHTS | {"copies": -3.0}
        self._source_ids = ids_of(self.index.source_vocabulary)
        self._lm_ids = ids_of(self.lm.vocabulary)
        matchers = {
            name: Matcher(store.load(Expressions, parts[name]))
            for name in sorted(parts)
            if name.startswith(("joined", "mwe_"))
        }
        self._joined, self._counted = matchers.pop("joined", None), matchers
        self.initial_weights |= dict.fromkeys(self._counted, 0.0)
        self.guide = None
        if "guide" in parts:
            from lexmt.system.guided.guide import Guide  # polars loads slowly

            self.guide = Guide(parts["guide"], tokenisers.pair, self._count, threads)
            self.initial_weights = self.initial_weights | guided_features.WEIGHTS

    def _count(self, word: str) -> int:
        """How often the corpus translates one of the engine's words on its own."""
        return int(self.index.word_counts[self._source_ids.get(word, 0)])

    def _counts(self, source: Source) -> Array:
        return self.index.word_counts[source.tokens_in(self._source_ids)]

    def vector(self, weights: Mapping[str, float]) -> Array:
        return np.array([weights[name] for name in self.initial_weights])

    def familiarity(self, cased: Sentences) -> Array:
        """[sentences]: about the share of each one's trigrams that the corpus has."""
        corpus, tokens = self.index.corpus, folded(cased).tokens_in(self._source_ids)
        length = min(3, corpus.max_length)
        seen = find_spans(corpus.source.tokens, corpus.suffixes, length, tokens)[:, -1, 1] > 0
        return (ragged.row_sums(seen, cased.starts) + 0.5) / np.maximum(
            cased.lengths - length + 2, 1
        )

    def prepare(
        self, lines: Sequence[str], cased: Sentences, hide: bool = False
    ) -> tuple[Batch, Decoder]:
        """`cased` are the lines' tokens."""
        cased, bound, translations = (
            self.terms.bind(cased) if self.terms else (cased, np.empty(0, int), [])
        )
        source = new_source(lines, cased, bound)
        if self._joined:
            source = source.joining(self._joined, self._count)
        if self.guide and hide:
            source = self.guide.hide(source, self._counts(source))
        source = source.with_unknown(self._counts(source) == 0)
        if self.guide:
            source = self.guide.revise(source, self._counts)
        batch = Batch(source, list(self.initial_weights)[len(DECODER_FEATURES) :])
        found = find_options(self.index, source.tokens_in(self._source_ids), self.threads)
        if self.guide:
            self.guide.offer(batch, self._counts(source), found, self.index.target_vocabulary)
        else:
            batch.offer(found, self.index.target_vocabulary, PHRASE, PHRASE_FEATURES)
        terms = [[[text] for text in texts] for texts in translations]
        batch.offer_each(np.flatnonzero(source.has(BOUND)), 1, terms, TERM)
        left = batch.uncovered()
        words = [[[source.text.vocabulary[word]]] for word in source.text.tokens[left].tolist()]
        batch.offer_each(left, 1, words, COPY, copies=1)
        for name, matcher in self._counted.items():
            batch.score_phrases(name, matcher.count)
        return batch, self._decoder(batch)

    def _decoder(self, batch: Batch) -> Decoder:
        words = [word.lower() for word in batch.spelling]
        ids, nodes = look_up(words, self._lm_ids), self.lm.nodes
        options = batch.options(
            self.guide.word_scores(words, nodes["probability"][ids]) if self.guide else {}
        )
        return Decoder(
            batch.text.starts,
            batch.source.walls,
            options,
            nodes,
            ids[options.phrases.words],
            self.threads,
        )

    def drafts(
        self, lines: Sequence[str], runs: Sequence[Weights], search: Search
    ) -> list[list[Draft]]:
        """The best translation of every line, under the weights of each tuning run."""
        cased = self.tokeniser(lines)
        novel = (
            self.familiarity(cased) < NOVEL_BELOW
            if "novel" in runs[0]
            else np.zeros(len(lines), bool)
        )
        found: list[dict[int, Draft]] = [{} for _ in runs]
        for kind, rows in (("familiar", np.flatnonzero(~novel)), ("novel", np.flatnonzero(novel))):
            if len(rows):
                batch, decoder = self.prepare(
                    [lines[row] for row in rows.tolist()], cased.take(rows)
                )
                for drafts, weights in zip(found, runs, strict=True):
                    best = decoder.decode(self.vector(weights[kind]), search)
                    drafts.update(
                        zip(rows.tolist(), batch.drafts(decoder.phrases, best), strict=True)
                    )
        return [[drafts[row] for row in range(len(lines))] for drafts in found]
