"""Several lexicon files as one table of ranked translations."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
import polars as pl

from lexmt.errors import InputError, suggest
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
    readers = modules_in(formats)
    tables = [source.reader(readers, "wordlist").read(source, pair) for source in sources]
    merged = merge_tables(tables, leave_out)
    used = merged.select(pl.col("files").bitwise_or()).item() or 0
    for number, source in enumerate(sources):
        if not used >> number & 1:
            is_wordnet = "synset" in tables[number].columns
            hint = " A wordnet needs one of the other language beside it." if is_wordnet else ""
            raise InputError(f"{source.path}: this lexicon has no entry for {pair}.{hint}")
    trusted = sum(source.trusted << number for number, source in enumerate(sources))
    return merged.with_columns(trusted=(pl.col("files") & pl.lit(trusted, pl.UInt64)) > 0)


def read_terms(sources: Sequence[Source], pair: Pair) -> list[tuple[str, str]]:
    """Every entry, exactly as it is written."""
    return read_lexicons(sources, pair).select("source", "target").rows()


def merge_tables(tables: Iterable[pl.DataFrame], leave_out: Collection[str]) -> pl.DataFrame:
    """What readers produce, as the table of `read_lexicons` without `trusted`."""
    kinds = {kind.name.lower(): kind.value for kind in Kind}
    if unknown := sorted(set(leave_out) - set(kinds)):
        name = unknown[0]
        raise InputError(f"There is no kind of sense '{name}'. {suggest(name, kinds)}")
    unwanted = [kinds[name] for name in leave_out]
    pairs, senses = [], []
    for number, table in enumerate(tables):
        texts = [name for name in ("lemma", "source", "target") if name in table.columns]
        table = table.with_columns(tidy(pl.col(texts)), files=pl.lit(1 << number, pl.UInt64))
        table = table.filter(
            ~pl.col("kind").is_in(unwanted), pl.all_horizontal(pl.col(texts) != "")
        )
        if "synset" in table.columns:
            senses.append(table)
        else:
            table = table.unique(texts, keep="first", maintain_order=True)
            pairs.append(_ranked(table.with_columns(support=pl.lit(1, pl.UInt32))))
    if senses:
        pairs.insert(0, _pair_senses(pl.concat(senses)))
    return pairs[0] if len(pairs) == 1 else _merge(pl.concat(pairs), pl.col("rank").min())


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
    # Numbers stand in for the strings, which would take several times the memory to join and sort.
    speech = pl.col("synset").str.extract(r"\d-?([nvasr])$")
    numbered = senses.with_columns(
        pl.col("synset").hash(),
        pl.col("lemma").rank("dense") - 1,
        speech=speech.replace_strict(_PARTS_OF_SPEECH, default=0, return_dtype=pl.UInt8),
    )
    places = np.empty(numbered["lemma"].n_unique(), np.uint32)  # of a row with each lemma
    places[numbered["lemma"].to_numpy()] = np.arange(len(senses))
    spelt = pl.lit(senses["lemma"].gather(places))
    table = _ranked(_merge(_by_merit(numbered)))
    return table.with_columns(
        source=spelt.gather(pl.col("source")), target=spelt.gather(pl.col("target"))
    )


def _by_merit(senses: pl.DataFrame) -> pl.DataFrame:
    ours, theirs = (
        senses.lazy()
        .filter(side=side)
        .group_by("synset", "lemma")
        .agg(
            pl.col("kind", "sense_number", "speech").min(),
            pl.col("degree").max(),
            pl.col("files").bitwise_or(),
            support=pl.len(),
        )
        for side in (0, 1)
    )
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
    merit = ["source", "automatic", "speech", "sense_number", "degree"]
    merit += ["kind_target", "total", "target"]
    table = joined.collect().with_columns(total=pl.col("support").sum().over("source", "target"))
    return table.sort(
        merit, descending=[name in ("degree", "total") for name in merit], nulls_last=True
    )
