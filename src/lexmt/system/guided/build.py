"""Writing the guide: the folder of tables that `guided` adds to a system."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl
import wordfreq

from lexmt import languages
from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences
from lexmt.engine.phrases.index import PhraseIndex
from lexmt.io.keyed import by_key
from lexmt.io.outputs import write_json
from lexmt.languages import Pair
from lexmt.lexicon.denoise import DUPLICATE, kept
from lexmt.system.guided import endings, names
from lexmt.system.guided.arrange import arrange, parts_of, with_forms
from lexmt.text.case import Casing
from lexmt.text.lemmas import lemma_table

COLUMNS = {  # of the lexicon
    **dict.fromkeys(
        ["source", "target", "source_words", "target_words", "target_cased", "dropped_by"],
        pl.String,
    ),
    **dict.fromkeys(["kind", "support", "rank", "files"], pl.UInt64),
}
_NO_PARTS = pl.DataFrame(
    schema={"source_words": pl.String, "target_words": pl.String, "uses": pl.Int64}
)
_NO_ENDINGS = pl.DataFrame(schema=endings.SCHEMA)


def usable_entries(lexicon: pl.DataFrame) -> pl.DataFrame:
    """Those that denoising keeps, and those that tell of a word that is best copied."""
    verdict = pl.col("dropped_by").cast(pl.String)
    return lexicon.filter(verdict.is_null() | verdict.is_in([DUPLICATE, "identical"]))


def known_pairs(lexicon: pl.DataFrame) -> list[tuple[str, str]]:
    """Word pairs for the aligner's prior, from entries of one word with one or two."""
    words = pl.col("source_words", "target_words")
    short = kept(lexicon).filter(pl.sum_horizontal(words.str.count_matches(" ", literal=True)) <= 1)
    table = short.select(words.str.split(" "))
    return (
        table.explode("source_words", empty_as_null=False)
        .explode("target_words", empty_as_null=False)
        .rows()
    )


def build_guide(
    lexicon: pl.DataFrame,
    pair: Pair,
    target: Sentences,
    index: PhraseIndex,
    source_casing: Casing,
    switches: Mapping[str, bool],
    seed: int,
    threads: int,
    folder: Path,
) -> None:
    """`target` is the corpus's target side. `lexicon` may be empty."""
    entries = usable_entries(lexicon)
    on = {name: value and len(entries) > 0 for name, value in switches.items()}
    with_parts = on["parts"] and len(kept(entries))
    parts = parts_of(kept(entries), seed, threads) if with_parts else _NO_PARTS
    forms = lemma_table(pair.target) if on["target_forms"] else {}
    options = with_forms(arrange(entries, parts, pair), target, forms)
    options = options.with_columns(ending=endings.ending_of(pl.col("words")))
    inflecting = on["endings"] and all(map(languages.has_spaces, pair))
    tables = {
        "options": options.cast({pl.Float64: pl.Float32}),
        "endings": endings.learn_endings(index) if inflecting else _NO_ENDINGS,
        "lemmas": _lemmas(lemma_table(pair.source) if on["source_forms"] else {}, options["key"]),
        "frequencies": _frequencies(pair.target if switches["frequencies"] else ""),
    }
    folder.mkdir()
    for name, table in tables.items():
        by_key(table).rechunk().write_ipc(folder / f"{name}.arrow")
    settings = {"switches": switches, "capitalised": source_casing.capitalised}
    write_json(folder / "guide.json", settings)
    spelling = on["transliteration"] and languages.differ_in_script(pair)
    if spelling and len(pairs := names.name_pairs(entries, pair)) >= names.FEWEST:
        common = entries.filter(~pl.concat_str("source", "target").str.contains(r"\p{Lu}"))
        store.save(names.train_names(pairs, common["source"], seed, threads), folder / "names")


def _lemmas(forms: Mapping[str, str], keys: pl.Series) -> pl.DataFrame:
    """`word` and `lemma`, of the forms whose lemma is a word of some key."""
    table = pl.DataFrame(list(forms.items()), {"word": pl.String, "lemma": pl.String}, orient="row")
    table = table.sort(pl.col("word").str.contains(r"\p{Lu}"), maintain_order=True)
    table = table.select(pl.all().str.to_lowercase()).unique(
        "word", keep="first", maintain_order=True
    )
    wanted = keys.str.split(" ").explode(empty_as_null=False).unique().implode()
    return table.filter(pl.col("word") != pl.col("lemma"), pl.col("lemma").is_in(wanted))


def _frequencies(language: str) -> pl.DataFrame:
    """`word` and its log10 `frequency` in the language at large, if wordfreq has the language."""
    code = languages.base(language)
    known = code in wordfreq.available_languages() and languages.script(language) != "Hant"
    rows = list(wordfreq.get_frequency_dict(code).items()) if known else []
    table = pl.DataFrame(rows, {"word": pl.String, "frequency": pl.Float32}, orient="row")
    return table.with_columns(pl.col("frequency").log10())
