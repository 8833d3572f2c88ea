"""A trained model: what turns lines into a decoder's problem, and that into hypotheses."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.sentences import Sentences, ids_of
from lexmt.component import Component, Saved, having
from lexmt.engines.builtin.batch import Batch
from lexmt.engines.builtin.decode.decoder import Decoder, Scorer, Search
from lexmt.engines.builtin.decode.structures import DECODER_FEATURES
from lexmt.engines.builtin.explain import step_scores
from lexmt.engines.builtin.lm.model import LanguageModel, WordModel
from lexmt.engines.builtin.phrases.corpus import longest_runs
from lexmt.engines.builtin.phrases.index import PhraseIndex, find_options
from lexmt.engines.builtin.phrases.pairs import Options
from lexmt.engines.builtin.source import BOUND, SourceText, cut_long_lines
from lexmt.engines.builtin.tune.tuner import INITIAL_WEIGHTS
from lexmt.progress import track
from lexmt.text.tokenise import Tokenisers
from lexmt.translation.hypothesis import DEFAULT, TERM, Hypothesis, Weights, concatenated
from lexmt.translation.terms import Terms

BATCH = 15_000  # tokens that are translated together

Finder = Callable[[SourceText], tuple[Options, list[str]]]


class Trained(NamedTuple):
    """What a model is made of."""

    tokenisers: Tokenisers
    lm: LanguageModel
    phrases: PhraseIndex
    components: list[Saved]


class Model:
    def __init__(
        self, trained: Trained, threads: int, terms: Iterable[tuple[str, str]] = ()
    ) -> None:
        """`terms` are binding, and take the place of any component's for the same source term."""
        self.tokenisers, self.tokeniser = trained.tokenisers, trained.tokenisers.source
        self.lm, self.index, self.threads = trained.lm, trained.phrases, threads
        self.components: list[Component] = [
            one.opened(self.tokenisers, threads) for one in trained.components
        ]
        self.initial_weights = INITIAL_WEIGHTS | {"copies": -3.0}
        self.language_models = {"lm": WordModel(self.lm)}  # by their features
        for component in self.components:
            self.initial_weights |= component.features
            self.language_models |= component.language_models()
        self._source_ids = ids_of(self.index.source_vocabulary)
        given = list(terms)
        replaced = {source.lower() for source, _ in given}
        own = chain.from_iterable(one.binding_terms() for one in self.components)
        entries = given + [entry for entry in own if entry[0].lower() not in replaced]
        self.terms = Terms(entries, self.tokeniser) if entries else None

    def count(self, word: str) -> int:
        """How often the corpus translates one of the engine's words on its own."""
        return int(self.index.word_counts[self._source_ids.get(word, 0)])

    def counts(self, source: SourceText) -> Array:
        """The same for each token. A hidden one has 0."""
        return self.index.word_counts[source.tokens_in(self._source_ids)]

    def vector(self, weights: Mapping[str, float]) -> Array:
        return np.array([weights[name] for name in self.initial_weights])

    def longest_seen(self, text: Sentences, most: int) -> Array:
        """[tokens]: how many words from each on, up to `most`, the corpus has as a run."""
        return longest_runs(self.index.corpus, text.tokens_in(self._source_ids), most)

    def source(self, cased: Sentences, kind: str = DEFAULT) -> SourceText:
        """What the decoder translates for these tokens."""
        source = SourceText.of(cased)._replace(kind=kind)
        if self.terms:
            cased, positions, translations = self.terms.bind(cased)
            source = source.with_tokens(cased, positions)._replace(terms=translations)
        for component in having(self.components, "source_units"):
            source = source.joining(*component.source_units(source.text), self.count)
        for component in self.components:
            source = component.rewrite_source(source, self)
        source = source.with_unknown(self.counts(source) == 0)
        for component in self.components:
            source = component.rewrite_unknown(source, self)
        return source

    def _find(self, source: SourceText) -> tuple[Options, list[str]]:
        tokens = source.tokens_in(self._source_ids)
        return find_options(self.index, tokens, self.threads), self.index.target_vocabulary

    def batch_of(self, source: SourceText, found: Options, vocabulary: list[str]) -> Batch:
        """With the corpus's options alone, whose words are ids in `vocabulary`."""
        features = list(self.initial_weights)[len(DECODER_FEATURES) :]
        batch = Batch(source, self.counts(source), features, found, vocabulary)
        for component in having(self.components, "phrase_features"):
            component.phrase_features(batch)
        return batch

    def gather(self, cased: Sentences, kind: str = DEFAULT, find: Finder | None = None) -> Batch:
        """All options for the tokens. `find` stands in for the index, as the source of the corpus's."""
        source = self.source(cased, kind)
        batch = self.batch_of(source, *(find or self._find)(source))
        for component in self.components:
            component.add_options(batch, self)
        terms = [[[text] for text in texts] for texts in source.terms]
        batch.add_choices(np.flatnonzero(source.has(BOUND)), 1, terms, TERM)
        batch.copy_uncovered()
        return batch

    def decoder(self, batch: Batch, unused: Container[str] = ()) -> Decoder:
        """The language models of the `unused` features are left out."""
        words, nodes = [word.lower() for word in batch.vocabulary], self.lm.nodes
        ids = self.language_models["lm"].ids(words)
        scores: dict[str, Array] = {}
        for component in having(self.components, "word_features"):
            scores |= component.word_features(words, nodes["probability"][ids])
        options = batch.options(scores)
        scorers = [Scorer(nodes, ids[options.phrases.words])]
        for feature, name in enumerate(self.initial_weights):
            if name != "lm" and name in self.language_models and name not in unused:
                model = self.language_models[name]
                scorers.append(
                    Scorer(model.lm.nodes, model.ids(words)[options.phrases.words], feature)
                )
        return Decoder(batch.text.starts, batch.source.walls, options, scorers, self.threads)

    def _batches(self, cased: Sentences) -> Iterator[tuple[str, Array]]:
        """The sentences that are translated together, with the kind of weights that they take."""
        kinds = np.full(cased.size, DEFAULT, object)
        for component in having(self.components, "choose_weights"):
            for kind, chosen in component.choose_weights(cased, self).items():
                kinds[chosen] = kind
        for kind in dict.fromkeys(kinds):
            rows = np.flatnonzero(kinds == kind)
            numbers = np.cumsum(cased.lengths[rows] + 1) // BATCH
            yield from (
                (kind, part) for part in np.split(rows, np.flatnonzero(np.diff(numbers)) + 1)
            )

    def translate(
        self, lines: Sequence[str], runs: Sequence[Weights], search: Search, scored: bool = False
    ) -> list[list[Hypothesis]]:
        """The best translation of every line, under the weights of each tuning run.

        If `scored`, its segments have their scores.
        """
        cased, starts = cut_long_lines(self.tokeniser(lines))
        found: list[dict[int, Hypothesis]] = [{} for _ in runs]
        batches = list(self._batches(cased))
        for kind, rows in track(batches, "decoding", len(batches)):
            batch = self.gather(cased.take(rows).compact(), kind)
            unused = {
                name for name in self.language_models if not any(run[kind][name] for run in runs)
            }
            decoder = self.decoder(batch, unused)
            decoded: dict[bytes, list[Hypothesis]] = {}  # runs may have the same weights
            for parts, weights in zip(found, runs, strict=True):
                vector, names = self.vector(weights[kind]), list(self.initial_weights)
                if (key := vector.tobytes()) not in decoded:
                    best = decoder.decode(vector, search)
                    scores = step_scores(decoder, best, names, vector) if scored else ()
                    decoded[key] = list(batch.hypotheses(decoder.phrases, best, scores))
                parts.update(zip(rows.tolist(), decoded[key], strict=True))
        rows_of = [range(*bounds) for bounds in pairwise(starts.tolist())]
        return [
            [
                concatenated(line, map(parts.__getitem__, rows))
                for line, rows in zip(lines, rows_of, strict=True)
            ]
            for parts in found
        ]
