"""What `guided` does to a batch of lines: it splits unknown words, and offers more options."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl
import regex

from lexmt import languages
from lexmt.arrays import Array, store
from lexmt.engine.phrases.extract import FEATURES as PHRASE_FEATURES
from lexmt.engine.phrases.pairs import Options
from lexmt.io.keyed import Keyed
from lexmt.io.outputs import load_json
from lexmt.languages import Pair
from lexmt.system.batch import Batch
from lexmt.system.draft import COPY, LEXICON, NAME, PHRASE
from lexmt.system.guided import features, names
from lexmt.system.guided.capitals import COMMON, PROPER, UNSURE, classify
from lexmt.system.guided.matching import all_spans, confirmed, entry_options
from lexmt.system.guided.splitting import candidate_parts, split_word
from lexmt.system.source import Source

RARE = 30  # the corpus may be wrong about a word that it translates less often than this
FREQUENT = 300  # and needs no help from the lexicon with one that it translates this often
HIDDEN_SHARE = 0.1  # of the words, while tuning
_SPELLINGS, _TRIED = 3, 30  # of a name: the best are offered, and any of the others that is a word
_RAREST, _COMMON = -7.5, -4.0  # log10 frequencies of an unlisted word, and of a common one


class Guide:
    def __init__(self, folder: Path, pair: Pair, count: Callable[[str], int], threads: int) -> None:
        """`count` says how often the corpus translates a word."""
        self._count, self._threads = count, threads
        settings = load_json(folder / "guide.json")
        self.switches, self._capitalised = settings["switches"], set(settings["capitalised"])
        self._options, self._lemmas, self._frequencies, self._endings = (
            Keyed(pl.scan_ipc(folder / f"{name}.arrow", glob=False).collect())
            for name in ("options", "lemmas", "frequencies", "endings")
        )
        spelling = folder / "names"
        self._names = store.load(names.NameModel, spelling) if spelling.exists() else None
        self._spaced = languages.has_spaces(pair.source)
        self._same_script = not languages.differ_in_script(pair)
        self._latin = languages.script(pair.source) == "Latn"
        self._own_letters = regex.compile(f"(?:{languages.letters(pair.source)}|-)+").fullmatch

    def hide(self, source: Source, counts: Array) -> Source:
        """Take the rarest words as unknown, so that tuning sees the lexicon at work."""
        words = np.array([word.isalpha() for word in source.text.vocabulary])[source.text.tokens]
        if not self.switches["hiding"] or not words.any():
            return source
        return source._replace(hidden=words & (counts < np.quantile(counts[words], HIDDEN_SHARE)))

    def revise(self, source: Source, counts: Callable[[Source], Array]) -> Source:
        """Split unknown words, and keep the corpus from translating a name as a common word."""
        source = self._split(source) if self.switches["splitting"] else source
        if self._same_script:
            hidden = self._disguised(source, self._cases(source), counts(source))
            source = source._replace(hidden=source.hidden | hidden)
        return source

    def _cases(self, source: Source) -> Array:
        return classify(source) if self.switches["names"] else np.full(len(source.hidden), UNSURE)

    def _disguised(self, source: Source, cases: Array, counts: Array) -> Array:
        """bool [tokens]: names, such as Bush, that the corpus knows only as rare common words."""
        plain = np.array([word not in self._capitalised for word in source.text.vocabulary])
        rare = (counts > 0) & (counts < RARE)
        return (cases == PROPER) & plain[source.text.tokens] & rare & source.ordinary

    def _lemma(self, words: pl.Series) -> pl.Series:
        return self._lemmas.values(words).fill_null(words)

    def _split(self, source: Source) -> Source:
        unspaced = {
            w: not self._spaced and bool(self._own_letters(w)) for w in source.unknown_words
        }
        candidates = {part.lower() for item in unspaced.items() for part in candidate_parts(*item)}
        parts = pl.Series(list(candidates), dtype=pl.String)
        listed = set(parts.filter(self._options.has(parts) | self._options.has(self._lemma(parts))))

        def split(word: str) -> list[str]:
            def familiarity(part: str) -> float:
                return (part in listed) + (self._count(part) if part != word.lower() else 0)

            return split_word(word, unspaced[word], familiarity)

        return source.split_unknown(split)

    def offer(self, batch: Batch, counts: Array, found: Options, vocabulary: list[str]) -> None:
        """`found` are the corpus's options, whose words are ids in `vocabulary`."""
        source, cases = batch.source, self._cases(batch.source)
        lemmas = self._lemma(pl.Series(source.text.vocabulary))
        spans = all_spans(source, lemmas, counts, cases, " " * self._spaced)
        table = self._options.rows(spans["key"])
        spans = spans.filter(pl.col("key").is_in(table["key"].implode()))
        scores = [*PHRASE_FEATURES, *features.PHRASE]
        batch.offer(confirmed(found, vocabulary, spans, table), vocabulary, PHRASE, scores)
        wanted = spans.filter((pl.col("length") > 1) | (pl.col("count") < FREQUENT))
        entries = entry_options(wanted, table, self._endings, self._same_script)
        batch.offer(*entries, LEXICON, features.ENTRY)
        self._offer_as_names(batch, counts, cases)

    def _offer_as_names(self, batch: Batch, counts: Array, cases: Array) -> None:
        """Copies and spellings of unknown words, and of known ones that are names in disguise."""
        source = batch.source
        disguised = self._disguised(source, cases, counts) | (source.hidden & (cases == PROPER))
        others = np.setdiff1d(np.flatnonzero(disguised), source.unknown[:, 0])
        positions = np.concatenate([source.unknown[:, 0], others])
        lengths = np.concatenate([source.unknown[:, 1], np.ones_like(others)])
        texts = source.unknown_words + source.tokens_at(others)
        self._offer_copies(batch, positions, lengths, texts, cases[positions])
        if self._names:
            self._offer_spellings(batch, self._names, positions, lengths, texts, cases[positions])

    def _offer_copies(
        self, batch: Batch, positions: Array, lengths: Array, words: list[str], cases: Array
    ) -> None:
        """Another script's letters are no translation, though Latin names and acronyms often stay."""
        foreign = np.array(
            [not self._same_script and bool(self._own_letters(w)) for w in words], bool
        )
        allowed = ~foreign | (self._latin & (cases != COMMON))
        # A common word that was split stays whole only if a part is unknown.
        gaps = batch.uncovered()
        incomplete = np.searchsorted(gaps, positions) < np.searchsorted(gaps, positions + lengths)
        allowed &= (cases != COMMON) | (lengths == 1) | incomplete
        choices = [[[word]] * fits for word, fits in zip(words, allowed.tolist(), strict=True)]
        named = (cases[allowed] == PROPER) * (1 + self._same_script)
        batch.offer_each(positions, lengths, choices, COPY, copies=1, name_copy=named)

    def _offer_spellings(
        self,
        batch: Batch,
        model: names.NameModel,
        positions: Array,
        lengths: Array,
        words: list[str],
        cases: Array,
    ) -> None:
        usual = set(model.letters)
        wanted = {
            word.lower()
            for word, case in zip(words, cases, strict=True)
            if case != COMMON and 1 < len(word) <= names.LONGEST and not word.isupper()
            if self._spaced or sum(letter in usual for letter in word) * 2 > len(word)
        }
        spellings = names.transliterate(model, sorted(wanted), _TRIED, self._threads)
        tried = pl.Series([text for found in spellings.values() for text in found], dtype=pl.String)
        real = set(tried.filter(self._frequencies.has(tried)))
        choices, scores = [], []
        for word, case in zip(words, cases, strict=True):
            found = spellings.get(word.lower(), {}) if case != COMMON and not word.isupper() else {}
            texts = [
                text
                for rank, text in enumerate(found)
                if rank < _SPELLINGS or (text in real and len(text) > 1)
            ]
            choices.append([[text.capitalize()] for text in texts])
            scores += [found[text] - found[texts[0]] for text in texts]
        batch.offer_each(positions, lengths, choices, NAME, spelt=1, spelling=np.array(scores))

    def word_scores(self, words: list[str], in_model: Array) -> dict[str, Array]:
        """`features.WORD` for lower-cased words with these log10 unigram probabilities."""
        series = pl.Series(words)
        counted = series.str.contains(r"^\p{L}+$").to_numpy() & (len(self._frequencies) > 0)
        general = self._frequencies.values(series).fill_null(_RAREST).clip(_RAREST).to_numpy()
        shift = np.clip(general - in_model, -3, 3)
        return {"general": np.minimum(general - _COMMON, 0) * counted, "shift": shift * counted}
