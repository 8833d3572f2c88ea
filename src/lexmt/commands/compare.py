"""Comparing translations that any system made."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from lexmt.process import limit_threads
lazy from lexmt.io.outputs import print_lines
lazy from lexmt.report.comparison import FileComparison

app = typer.Typer()


@app.command()
def compare(
    outputs: Annotated[list[Path], Argument(metavar="HYP...", help="The first is the baseline.")],
    ref: Annotated[list[Path], Option(metavar="FILE", help="A reference; give one or more.")],
    src: Annotated[Path | None, Option(metavar="FILE", help="The source, for the page.")] = None,
    language: Annotated[
        str | None, Option("--language", "-l", metavar="CODE", help="By default, from the script.")
    ] = None,
    runs: Annotated[int, Option(min=1, help="So many files in a row are runs of one system.")] = 1,
    report: Annotated[Path | None, Option(metavar="FILE", help="Also write a page.")] = None,
    seed: Annotated[int, Option(min=0)] = 1,
    metric: Annotated[Literal["bleu", "chrf++"], Option(help="That of the gains.")] = "bleu",
) -> None:
    """Score translations, and test their differences."""
    limit_threads(1)
    comparison = FileComparison(outputs, ref, src, language, runs, seed, metric)
    if report:
        comparison.write_page(report)
    print_lines(comparison.lines())
