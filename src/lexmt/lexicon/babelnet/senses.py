"""BabelNet's conventions for lemmas and sources."""

from collections.abc import Mapping

import polars as pl

from lexmt.languages import Pair
from lexmt.lexicon.babelnet.codes import code_of, side_of
from lexmt.lexicon.entries import Kind

_KINDS = {
    Kind.TITLE: "WIKI WIKIDIS WIKICAT WIKIDATA WIKIQU GEONM",
    Kind.REDIRECTION: "WIKIRED WIKIQUREDI WIKIDATA_ALIAS",
    # As version 1.2 of the `babelnet` package has them, for BabelNet 5.1 and later.
    Kind.AUTOMATIC: "WNTR WIKITR SLOWNET OMWN_BG OMWN_CWN OMWN_GAE OMWN_HR OMWN_ID OMWN_JA OMWN_KO "
    "OMWN_MS OMWN_NN OMWN_PT",
}
# The source `OMWN` of older versions is automatic in all other languages.
_MANUAL_OMWN = "AR CA DA EL ES EU FA FI GL HE IS IT LT NL NO PL RO SK SQ SV TH ZH"
WORDNETS = ["WN", "OEWN", "WN2020"]


def kind_of(source: pl.Expr, language: pl.Expr) -> pl.Expr:
    """From a source's name and a language's code, in upper case. An unknown source is a dictionary."""
    kinds = {name: kind.value for kind, names in _KINDS.items() for name in names.split()}
    kind = source.replace_strict(kinds, default=Kind.DICTIONARY.value, return_dtype=pl.UInt8)
    automatic = (source == "OMWN") & ~language.is_in(_MANUAL_OMWN.split())
    return pl.when(automatic).then(pl.lit(Kind.AUTOMATIC.value, pl.UInt8)).otherwise(kind)


def plain_lemma(lemma: pl.Expr) -> pl.Expr:
    """`Apple_(name)` becomes `Apple`, and `sand_dune` becomes `sand dune`."""
    return lemma.str.replace_all("_", " ", literal=True).str.replace(r"^(.+?) ?[(（].*[)）]$", "$1")


def to_senses(rows: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """`entries.SENSES` from the columns of a sense dump, keeping only the pair's languages."""
    sides = {
        code: side
        for code in rows["language"].unique()
        if (side := side_of(code, pair)) is not None
    }
    source = pl.col("source").fill_null("").str.to_uppercase()
    unnumbered = pl.when(source.is_in(WORDNETS)).then(pl.lit(0, pl.UInt32))
    return rows.filter(pl.col("language").is_in(list(sides))).select(
        synset="synset_id",
        side=pl.col("language").replace_strict(sides, return_dtype=pl.UInt8),
        lemma=plain_lemma(pl.col("lemma")),
        kind=kind_of(source, pl.col("language").str.to_uppercase()),
        sense_number=pl.col("sense_number").fill_null(unnumbered),
        degree="degree",
    )


def from_answers(answers: Mapping[str, list[list[str]]], pair: Pair) -> pl.DataFrame:
    """`entries.SENSES` from the service's answers, which hold only the target language's senses."""
    rows, (ours, theirs) = [], map(code_of, pair)
    for word, senses in answers.items():
        common = {synset for synset, lemma, _ in senses if not lemma[:1].isupper()}
        for synset, lemma, source in senses:
            # The word joins the synset under its own name, so that two words do not share support.
            own = f"{word}:{synset}"
            rows += [
                (own, ours, word if synset in common else word.capitalize(), ""),
                (own, theirs, lemma, source),
            ]
    columns = dict.fromkeys(["synset_id", "language", "lemma", "source"], pl.String)
    absent = pl.lit(None, pl.UInt32)
    table = pl.DataFrame(rows, columns, orient="row")
    return to_senses(table.with_columns(sense_number=absent, degree=absent), pair)
