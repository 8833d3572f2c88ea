"""Several lexicon files as one table of ranked translations."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
import polars as pl

from lexmt.errors import InputError, map_all, suggest
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.lexicon import formats
from lexmt.lexicon.entries import Kind, tidy
from lexmt.lexicon.status import Status
from lexmt.plugins import modules_in

MAX_FILES = 64  # one bit each
_LONE_WORDNET = " A wordnet needs one of the other language beside it."
_PARTS_OF_SPEECH = {"n": 0, "v": 1, "a": 2, "s": 2, "r": 3}


def read_lexicons(
    sources: Sequence[Source], pair: Pair, leave_out: Collection[str] = (), binding: bool = False
) -> pl.DataFrame:
    """One row for each distinct pair of terms, leaving out the kinds that are named.

    source, target  the terms
    kind            the best `Kind` that supports the pair
    support         how many senses and entries do
    rank            its best place, from 0, among a file's translations of the source term
    files           bit n is set if `sources[n]` has it
    trusted         whether a trusted file has it, or it is a term that is not to be translated

    If they are `binding`, a file gives only those translations of a term that have the best status.
    """
    if len(sources) > MAX_FILES:
        raise InputError(f"A pair can have at most {MAX_FILES} lexicon files.")
    tables = map_all(lambda source: read_file(source, pair), sources)
    rejected, untranslated = (
        _having(tables, one) for one in (Status.REJECTED, Status.UNTRANSLATED)
    )
    merged = merge_tables((_by_status(table, binding) for table in tables), leave_out)
    used = merged.select(pl.col("files").bitwise_or()).item() or 0
    unused = [
        _no_entry(source, pair) + (_LONE_WORDNET if "synset" in tables[number].columns else "")
        for number, source in enumerate(sources)
        # A file may be just a list of what not to use.
        if not used >> number & 1 and not len(_having(tables[number : number + 1], Status.REJECTED))
    ]
    if unused:
        raise InputError("\n".join(unused))
    if len(rejected):  # whichever file has them
        merged = merged.join(rejected, ["source", "target"], "anti", maintain_order="left")
    bits = pl.lit(sum(source.trusted << n for n, source in enumerate(sources)), pl.UInt64)
    kept = (pl.col("source") == pl.col("target")) & pl.col("source").is_in(
        untranslated["source"].to_list()
    )
    return merged.with_columns(trusted=((pl.col("files") & bits) > 0) | kept)


def read_file(source: Source, pair: Pair) -> pl.DataFrame:
    table: pl.DataFrame = source.reader(modules_in(formats), "wordlist").read(source, pair)
    if table.is_empty():
        raise InputError(_no_entry(source, pair))
    return table


def _no_entry(source: Source, pair: Pair) -> str:
    return f"{source.path}: this lexicon has no entry for {pair}."


def read_terms(sources: Sequence[Source], pair: Pair) -> list[tuple[str, str]]:
    """The entries that are binding, exactly as they are written."""
    return read_lexicons(sources, pair, binding=True).select("source", "target").rows()


def _having(tables: Sequence[pl.DataFrame], status: Status) -> pl.DataFrame:
    """The pairs of terms to which a file gives that status and no better one."""
    found = [pl.DataFrame(schema={"source": pl.String, "target": pl.String})]
    for table in tables:
        if "status" in table.columns and (table["status"] == status.value).any():
            best = table.group_by(tidy(pl.col("source", "target"))).agg(pl.col("status").min())
            found.append(best.filter(status=status.value).drop("status"))
    return pl.concat(found)


def _by_status(table: pl.DataFrame, binding: bool) -> pl.DataFrame:
    """The best status first, and without the rejected entries."""
    if "status" not in table.columns:
        return table
    status = pl.col("status")
    if (table["status"] != Status.PLAIN.value).any():
        table = table.filter(status != Status.REJECTED.value).sort(status, maintain_order=True)
        table = table.filter(status == status.min().over("source")) if binding else table
    return table.drop("status")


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
