"""Cleaning a lexicon, and choosing from it, outside an experiment."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from lexmt.commands import Threads
from lexmt.errors import InputError

if TYPE_CHECKING:
    import polars as pl

    from lexmt.languages import Pair

app = typer.Typer()


@app.command()
def lexicon(
    files: list[Path],
    pair: Annotated[str, Option(help="Such as en-pl.")],
    strategy: Annotated[
        str | None, Option(help="Print only the entries that this strategy uses.")
    ] = None,
    train: Annotated[
        str | None, Option(metavar="CORPUS", help="What cem, uem and ced select for.")
    ] = None,
    share: Annotated[float, Option(min=0, max=1, help="Of the entries, for ced.")] = 0.25,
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
    import polars as pl

    from lexmt.io.source import Source
    from lexmt.io.tables import to_bytes
    from lexmt.languages import parse_pair
    from lexmt.lexicon.denoise import denoise, funnel, kept
    from lexmt.lexicon.read import read_lexicons
    from lexmt.text.tokenise import tokenisers

    codes = languages.split(",") if languages else None
    wanted = [int(c) if c.isdecimal() else c for c in columns.split(",")] if columns else None
    if wanted and (len(wanted) != 2 or 0 in wanted) or len(separator or " ") != 1:
        raise InputError(
            "--columns takes two headings or numbers from 1, and --separator one character."
        )
    sources = [
        Source(path, format, codes, wanted, separator, sheet, encoding, trusted) for path in files
    ]
    sides = parse_pair(pair)
    table = denoise(read_lexicons(sources, sides, leave_out or ()), tokenisers(pair, {}), {})
    counts = funnel(table)
    entries = _used_by(strategy, table, sides, train, share, threads) if strategy else kept(table)
    for name, count in (counts | ({strategy: len(entries)} if strategy else {})).items():
        print(f"{name}\t{count}", file=sys.stderr)
    names = [
        pl.when(pl.col("files") & 1 << n > 0).then(pl.lit(path.name))
        for n, path in enumerate(files)
    ]
    extra = [pl.concat_str(names, separator=",", ignore_nulls=True)] if origins else []
    sys.stdout.buffer.write(to_bytes(entries.select("source", "target", *extra), "\t"))


def _used_by(
    name: str, table: "pl.DataFrame", pair: "Pair", train: str | None, share: float, threads: int
) -> "pl.DataFrame":
    """Each entry once, however many times the strategy appends it."""
    import polars as pl

    from lexmt import strategies
    from lexmt.corpus.locate import locate
    from lexmt.corpus.sources import read_corpus
    from lexmt.lexicon.denoise import kept
    from lexmt.lexicon.lookup import best_entries
    from lexmt.lexicon.select import lowest
    from lexmt.system.selection import SIDES_NEEDED, entropy_scores, matching_sides
    from lexmt.text.tokenise import folded, tokenisers

    strategy, clean = strategies.parse(name), kept(table)
    methods = {method for method, _ in strategy.appends}
    parts = [clean if "all" in methods or strategy.offers_entries else clean.clear()]
    if strategy.replaces_unknown:
        parts.append(best_entries(table))
    if methods := methods - {"all"}:
        if not train:
            raise InputError(f"{name} selects entries for a corpus. Name one with --train.")
        text = read_corpus(locate(train, pair, Path()), pair)
        sides = zip(tokenisers(str(pair), {}), (text.source, text.references[0]), strict=True)
        corpus = [folded(tokeniser(lines)) for tokeniser, lines in sides]
    for method in sorted(methods):
        chosen = (
            lowest(entropy_scores(clean, corpus, threads), share)
            if method == "ced"
            else matching_sides(clean, corpus, threads) >= SIDES_NEEDED[method]
        )
        parts.append(clean.filter(chosen))
    return pl.concat(parts).unique(["source", "target"], keep="first", maintain_order=True)
