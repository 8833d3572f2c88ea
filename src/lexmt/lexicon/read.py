"""Several lexicon files as one table of ranked translations."""

from collections.abc import Collection, Sequence

import polars as pl

from lexmt.errors import InputError, suggest
from lexmt.io.sheets import WORKBOOKS
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.lexicon import formats
from lexmt.lexicon.entries import Kind, tidy
from lexmt.plugins import modules_in

MAX_FILES = 64  # one bit each
_PARTS_OF_SPEECH = {"n": 0, "v": 1, "a": 2, "s": 2, "r": 3}


def read_lexicons(
    sources: Sequence[Source], pair: Pair, leave_out: Collection[str] = ()
) -> pl.DataFrame:
    """One row for each distinct pair of terms, leaving out the kinds that are named.

    source, target  the terms
    kind            the best `Kind` that supports the pair
    support         how many senses and entries do
    rank            its best place, from 0, among a file's translations of the source term
    files           bit n is set if `sources[n]` has it
    trusted         whether a trusted file has it
    """
    if len(sources) > MAX_FILES:
        raise InputError(f"A pair can have at most {MAX_FILES} lexicon files.")
    unwanted = [Kind[name.upper()].value for name in leave_out]
    pairs, senses = [], []
    for number, source in enumerate(sources):
        table = _read_file(source, pair).filter(~pl.col("kind").is_in(unwanted))
        table = table.with_columns(files=pl.lit(1 << number, pl.UInt64))
        if "synset" in table.columns:
            senses.append(table.with_columns(tidy(pl.col("lemma"))).filter(pl.col("lemma") != ""))
        else:
            table = table.with_columns(
                tidy(pl.col("source", "target")), support=pl.lit(1, pl.UInt32)
            )
            whole = (pl.col("source") != "") & (pl.col("target") != "")
            pairs.append(
                _ranked(
                    table.filter(whole).unique(
                        ["source", "target"], keep="first", maintain_order=True
                    )
                )
            )
    if senses:
        pairs.insert(0, _ranked(_pair_senses(pl.concat(senses))))
    merged = pairs[0] if len(pairs) == 1 else _merge(pl.concat(pairs), pl.col("rank").min())
    used = merged.select(pl.col("files").bitwise_or()).item() or 0
    for number, source in enumerate(sources):
        if not used >> number & 1:
            raise InputError(
                f"{source.path}: this lexicon has no entry for {pair}. A wordnet of one language "
                "needs one of the other language beside it."
            )
    trusted = sum(source.trusted << number for number, source in enumerate(sources))
    return merged.with_columns(trusted=(pl.col("files") & pl.lit(trusted, pl.UInt64)) > 0)


def _read_file(source: Source, pair: Pair) -> pl.DataFrame:
    readers = modules_in(formats)
    if source.format and source.format not in readers:
        raise InputError(
            f"{source.path}: there is no format '{source.format}'. {suggest(source.format, readers)}"
        )
    candidates = () if source.suffix in WORKBOOKS else readers
    recognised = (name for name in candidates if readers[name].recognises(source))
    table: pl.DataFrame = readers[source.format or next(recognised, "wordlist")].read(source, pair)
    return table


def _ranked(table: pl.DataFrame) -> pl.DataFrame:
    rank = pl.int_range(pl.len(), dtype=pl.UInt32).over("source")
    return table.select("source", "target", "kind", "support", "files", rank=rank)


def _merge(table: pl.DataFrame, *others: pl.Expr) -> pl.DataFrame:
    return table.group_by("source", "target", maintain_order=True).agg(
        pl.col("kind").min(), pl.col("support").sum(), pl.col("files").bitwise_or(), *others
    )


def _pair_senses(senses: pl.DataFrame) -> pl.DataFrame:
    """Every source lemma with every target lemma of its synset, in BabelNet's order of merit.

    A term's synsets rank by: not being automatic; part of speech; WordNet's sense number; degree.
    A synset's lemmas rank by kind, by support, and then by the alphabet.
    """
    lemmas = senses.group_by("side", "synset", "lemma").agg(
        pl.col("kind", "sense_number").min(),
        pl.col("degree").max(),
        pl.col("files").bitwise_or(),
        support=pl.len(),
    )
    speech = pl.col("synset").str.extract(r"\d-?([nvasr])$")
    ours = lemmas.filter(side=0).with_columns(
        speech=speech.replace_strict(_PARTS_OF_SPEECH, default=0, return_dtype=pl.UInt8)
    )
    theirs = lemmas.filter(side=1).select("synset", "lemma", "kind", "files", "support")
    joined = ours.join(theirs, "synset", suffix="_target").select(
        "speech",
        "sense_number",
        "degree",
        "kind_target",
        source="lemma",
        target="lemma_target",
        automatic=pl.col("kind") == Kind.AUTOMATIC.value,
        kind=pl.max_horizontal("kind", "kind_target"),
        support="support_target",
        files=pl.col("files") | pl.col("files_target"),
    )
    merit = [
        "automatic",
        "speech",
        "sense_number",
        "degree",
        "kind_target",
        "total",
        "target",
        "source",
    ]
    joined = joined.with_columns(total=pl.col("support").sum().over("source", "target"))
    return _merge(
        joined.sort(
            merit, descending=[name in ("degree", "total") for name in merit], nulls_last=True
        )
    )
