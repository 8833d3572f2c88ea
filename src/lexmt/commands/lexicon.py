"""Cleaning a lexicon, and choosing from it, outside an experiment."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option
lazy import polars as pl

from lexmt.commands import Threads
from lexmt.errors import InputError
lazy from lexmt.io.source import Source
lazy from lexmt.io.tables import to_bytes
lazy from lexmt.languages import parse_pair
lazy from lexmt.lexicon.denoise import denoise, funnel, kept
lazy from lexmt.lexicon.read import read_lexicons
lazy from lexmt.plan.entries import entries_used_by
lazy from lexmt.text.tokenise import tokenisers

app = typer.Typer()


@app.command()
def lexicon(
    files: list[Path],
    pair: Annotated[str, Option(help="Such as en-pl.")],
    strategy: Annotated[
        str | None, Option(help="Print only the entries that this strategy uses.")
    ] = None,
    train: Annotated[
        str | None, Option(metavar="CORPUS", help="The corpus that it selects entries for.")
    ] = None,
    share: Annotated[
        float | None, Option(min=0, max=1, help="Of the entries, if it keeps a share.")
    ] = None,
    origins: Annotated[
        bool, Option("--origins", help="Add a column with each entry's files.")
    ] = False,
    trusted: Annotated[bool, Option("--trusted", help="Normalise, but drop nothing.")] = False,
    leave_out: Annotated[
        list[str] | None, Option(metavar="KIND", help="title, redirection or automatic.")
    ] = None,
    format: Annotated[str | None, Option(help="By default, found from each file.")] = None,
    languages: Annotated[str | None, Option(help="Of the columns, such as pl,en.")] = None,
    columns: Annotated[str | None, Option(help="Source and target, such as 1,3.")] = None,
    separator: str | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8",
    threads: Threads = 0,
) -> None:
    """Print the cleaned dictionary, and counts by rule."""
    codes = languages.split(",") if languages else None
    wanted = [int(c) if c.isdecimal() else c for c in columns.split(",")] if columns else None
    if wanted and (len(wanted) != 2 or 0 in wanted) or len(separator or " ") != 1:
        raise InputError(
            "--columns takes two headings or numbers from 1, and --separator one character."
        )
    sources = [
        Source(path, format, codes, wanted, separator, sheet, encoding, trusted) for path in files
    ]
    if strategy:
        table, entries = entries_used_by(
            strategy, pair, sources, leave_out or [], train, share, threads
        )
    else:
        table = denoise(
            read_lexicons(sources, parse_pair(pair), leave_out or ()), tokenisers(pair, {}), {}
        )
        entries = kept(table)
    counts = funnel(table)
    for name, count in (counts | ({strategy: len(entries)} if strategy else {})).items():
        print(f"{name}\t{count}", file=sys.stderr)
    names = [
        pl.when(pl.col("files") & 1 << n > 0).then(pl.lit(path.name))
        for n, path in enumerate(files)
    ]
    extra = [pl.concat_str(names, separator=",", ignore_nulls=True)] if origins else []
    sys.stdout.buffer.write(to_bytes(entries.select("source", "target", *extra), "\t"))
