"""Building the tables that `guided` adds to a system."""

from collections.abc import Mapping

import polars as pl

from lexmt import languages
from lexmt.arrays.keyed import Keyed
from lexmt.arrays.sentences import Sentences, concatenate
from lexmt.arrays.spelling import hash_texts
from lexmt.components.guided import endings
from lexmt.components.guided.arrange import arrange, parts_of, usable_entries, with_forms
from lexmt.components.guided.features import STORED, Tables, pair_keys
from lexmt.engines.builtin.phrases.index import PhraseIndex
from lexmt.languages import Pair
from lexmt.lexicon.denoise import kept
from lexmt.text.lemmas import lemma_table

_NO_PARTS = pl.DataFrame(
    schema={"source_words": pl.String, "target_words": pl.String, "uses": pl.Int64}
)
_NO_ENDINGS = pl.DataFrame(schema=endings.SCHEMA)


def known_pairs(entries: pl.DataFrame) -> list[tuple[str, str]]:
    """Word pairs for the aligner's prior, from entries of one word with one or two."""
    words = pl.col("source_words", "target_words")
    short = entries.filter(pl.sum_horizontal(words.str.count_matches(" ", literal=True)) <= 1)
    table = short.select(words.str.split(" "))
    return (
        table.explode("source_words", empty_as_null=False)
        .explode("target_words", empty_as_null=False)
        .rows()
    )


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
    on = {name: value and len(entries) > 0 for name, value in switches.items()}
    parts = (
        parts_of(kept(entries), seed, threads) if on["parts"] and len(kept(entries)) else _NO_PARTS
    )
    forms = lemma_table(pair.target) if on["target_forms"] else {}
    options = with_forms(arrange(entries, parts, pair), concatenate(target_text), forms)
    lemmas = _lemmas(lemma_table(pair.source) if on["source_forms"] else {}, options["key"])
    inflecting = on["endings"] and all(map(languages.has_spaces, pair))
    return as_tables(options, lemmas, endings.learn_endings(phrases) if inflecting else _NO_ENDINGS)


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
