"""A trained model: what turns lines into a decoder's problem, and that into drafts."""

from collections.abc import Callable, Mapping, Sequence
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
from lexmt.engine.phrases.pairs import Options
from lexmt.engine.tune.tuner import INITIAL_WEIGHTS
from lexmt.mwe.match import Expressions, Matcher
from lexmt.system.batch import Batch
from lexmt.system.draft import COPY, PHRASE, TERM, Draft
from lexmt.system.guided import features as guided_features
from lexmt.system.source import BOUND, Source, new_source
from lexmt.system.terms import Terms
from lexmt.text.tokenise import Tokenisers, folded

BATCH = 500  # lines that are translated together
NOVEL_BELOW = 0.3  # a sentence with less familiarity takes the novel weights, if there are any

# For "familiar" sentences, and perhaps for "novel" ones: each feature's weight.
Weights = dict[str, dict[str, float]]
Finder = Callable[[Source], tuple[Options, list[str]]]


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
        trigrams = np.maximum(cased.lengths - length + 2, 1)
        return (ragged.row_sums(seen, cased.starts) + 0.5) / trigrams

    def source(
        self, lines: Sequence[str], cased: Sentences, hide: bool = False
    ) -> tuple[Source, list[list[str]]]:
        """From the lines and their tokens: what is translated, and each binding term's translations."""
        cased, bound, translations = (
            self.terms.bind(cased) if self.terms else (cased, np.empty(0, int), [])
        )
        source = new_source(lines, cased, bound)
        if self._joined:
            source = source.joining(self._joined, self._count)
        if self.guide and hide:
            source = self.guide.hide(source, self._counts(source))
        source = source.with_unknown(self._counts(source) == 0)
        return self.guide.revise(source, self._counts) if self.guide else source, translations

    def _find(self, source: Source) -> tuple[Options, list[str]]:
        tokens = source.tokens_in(self._source_ids)
        return find_options(self.index, tokens, self.threads), self.index.target_vocabulary

    def batch_of(self, source: Source, found: Options, vocabulary: list[str]) -> Batch:
        """With the corpus's options, whose words are ids in `vocabulary`, and the guide's."""
        batch = Batch(source, list(self.initial_weights)[len(DECODER_FEATURES) :])
        if self.guide:
            self.guide.offer(batch, self._counts(source), found, vocabulary)
        else:
            batch.offer(found, vocabulary, PHRASE, PHRASE_FEATURES)
        for name, matcher in self._counted.items():
            batch.score_phrases(name, matcher.count)
        return batch

    def gather(
        self, lines: Sequence[str], cased: Sentences, hide: bool = False, find: Finder | None = None
    ) -> Batch:
        """All options for the lines. `find` stands in for the index, as the source of the corpus's."""
        source, translations = self.source(lines, cased, hide)
        batch = self.batch_of(source, *(find or self._find)(source))
        terms = [[[text] for text in texts] for texts in translations]
        batch.offer_each(np.flatnonzero(source.has(BOUND)), 1, terms, TERM)
        left = batch.uncovered()
        words = [[[source.text.vocabulary[word]]] for word in source.text.tokens[left].tolist()]
        batch.offer_each(left, 1, words, COPY, copies=1)
        return batch

    def decoder(self, batch: Batch) -> Decoder:
        words = [word.lower() for word in batch.spelling]
        ids, nodes = look_up(words, self._lm_ids), self.lm.nodes
        scores = self.guide.word_scores(words, nodes["probability"][ids]) if self.guide else {}
        options, starts, walls = batch.options(scores), batch.text.starts, batch.source.walls
        return Decoder(starts, walls, options, nodes, ids[options.phrases.words], self.threads)

    def drafts(
        self, lines: Sequence[str], runs: Sequence[Weights], search: Search
    ) -> list[list[Draft]]:
        """The best translation of every line, under the weights of each tuning run."""
        cased = self.tokeniser(lines)
        novel = np.zeros(len(lines), bool)
        if "novel" in runs[0]:
            novel = self.familiarity(cased) < NOVEL_BELOW
        found: list[dict[int, Draft]] = [{} for _ in runs]
        for kind, rows in (("familiar", np.flatnonzero(~novel)), ("novel", np.flatnonzero(novel))):
            if len(rows):
                batch = self.gather([lines[row] for row in rows.tolist()], cased.take(rows))
                decoder = self.decoder(batch)
                for drafts, weights in zip(found, runs, strict=True):
                    best = decoder.decode(self.vector(weights[kind]), search)
                    drafts.update(
                        zip(rows.tolist(), batch.drafts(decoder.phrases, best), strict=True)
                    )
        return [[drafts[row] for row in range(len(lines))] for drafts in found]
