"""Building the tables that `guided` adds to a system."""

from collections.abc import Mapping
from itertools import islice

import numpy as np
import polars as pl

from lexmt import languages
from lexmt.arrays.keyed import Keyed
from lexmt.arrays.sentences import RESERVED, Sentences, concatenate
from lexmt.arrays.spelling import hash_texts
from lexmt.arrays.splitting import split_each
from lexmt.components.guided import endings
from lexmt.components.guided.arrange import arrange, parts_of, usable_entries, with_forms
from lexmt.components.guided.features import STORED, Tables, pair_keys
from lexmt.components.guided.letters import look_alikes
from lexmt.engines.builtin.lm.estimate import estimate, rounded
from lexmt.engines.builtin.lm.model import LanguageModel
from lexmt.engines.builtin.phrases.index import PhraseIndex
from lexmt.languages import Pair
from lexmt.lexicon.denoise import kept
from lexmt.text.lemmas import lemma_table
from lexmt.text.wordlists import word_frequencies

_RAREST_FORM = 3e-7  # the general frequency of a form that is still offered
_ORDER = 3  # of the lexicon's language model
_NO_PARTS = pl.DataFrame(
    schema={"source_words": pl.String, "target_words": pl.String, "uses": pl.Int64}
)
_NO_ENDINGS = pl.DataFrame(schema=endings.SCHEMA)


def build_tables(
    lexicon: pl.LazyFrame,
    pair: Pair,
    target_text: list[Sentences],
    phrases: PhraseIndex,
    switches: Mapping[str, bool],
    seed: int,
    threads: int,
) -> Tables:
    """`lexicon` may be empty."""
    entries = usable_entries(lexicon)
    entries = _respelt(entries, pair.source, phrases.source_vocabulary, "source_words")
    entries = _respelt(
        entries, pair.target, phrases.target_vocabulary, "target_words", "target_cased"
    )
    on = {name: value and len(entries) > 0 for name, value in switches.items()}
    parts = (
        parts_of(kept(entries), seed, threads) if on["parts"] and len(kept(entries)) else _NO_PARTS
    )
    forms = lemma_table(pair.target) if on["target_forms"] else {}
    listed = word_frequencies(pair.target) if switches["frequencies"] else {}
    options = with_forms(
        arrange(entries, parts, pair, listed), _usual_words(target_text, listed), forms
    )
    lemmas = _lemmas(lemma_table(pair.source) if on["source_forms"] else {}, options["key"])
    inflecting = on["endings"] and all(map(languages.has_spaces, pair))
    return as_tables(options, lemmas, endings.learn_endings(phrases) if inflecting else _NO_ENDINGS)


def _usual_words(texts: list[Sentences], general: Mapping[str, float]) -> dict[str, float]:
    """The frequency of each word in the texts, added to its general one."""
    text = concatenate(texts)
    shares = (np.bincount(text.tokens, minlength=len(text.vocabulary)) / len(text.tokens)).tolist()
    found = {word: share for word, share in general.items() if share >= _RAREST_FORM}
    for word, share in islice(zip(text.vocabulary, shares, strict=True), len(RESERVED), None):
        found[word] = found.get(word, 0) + share
    return found


def _respelt(
    entries: pl.DataFrame, language: str, vocabulary: list[str], *columns: str
) -> pl.DataFrame:
    """With the corpus's letters in these columns."""
    words = (
        entries[columns[0]].str.split(" ").explode(empty_as_null=False).unique(maintain_order=True)
    )
    letters = look_alikes(words.to_list(), vocabulary) if languages.has_spaces(language) else {}
    return entries.with_columns(pl.col(columns).str.replace_many(letters)) if letters else entries


def lexicon_model(lexicon: pl.LazyFrame, texts: list[Sentences], threads: int) -> LanguageModel:
    """Of the target text and of all the lexicon's translations, with its phrases and examples."""
    listed = (
        lexicon.select(pl.col("target_words").unique(maintain_order=True)).collect().to_series()
    )
    text = concatenate([*texts, split_each(listed)])
    return rounded(estimate(text.take(np.flatnonzero(text.lengths)), _ORDER, threads, quiet=True))


def as_tables(options: pl.DataFrame, lemmas: pl.DataFrame, endings: pl.DataFrame) -> Tables:
    terms, numbers = hash_texts(options["key"]), options.select(pl.col(STORED).cast(pl.Float32))
    return Tables(
        Keyed.of(terms, numbers.to_numpy(), options["cased"]),
        Keyed.of(
            pair_keys(terms, hash_texts(options["words"])), numbers.select("share").to_numpy()
        ),
        Keyed.of(lemmas["word"], texts=lemmas["lemma"]),
        Keyed.of(endings["cue_and_ending"], endings.select("fit").to_numpy()),
    )


def _lemmas(forms: Mapping[str, str], keys: pl.Series) -> pl.DataFrame:
    """`word` and `lemma`, of the forms whose lemma is a word of some key."""
    table = pl.DataFrame(list(forms.items()), {"word": pl.String, "lemma": pl.String}, orient="row")
    table = table.sort(pl.col("word").str.contains(r"\p{Lu}"), maintain_order=True)
    table = table.select(pl.all().str.to_lowercase()).unique(
        "word", keep="first", maintain_order=True
    )
    wanted = keys.str.split(" ").explode(empty_as_null=False).unique().implode()
    return table.filter(pl.col("word") != pl.col("lemma"), pl.col("lemma").is_in(wanted))
