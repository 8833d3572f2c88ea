"""Taking a system to Moses."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexmt
from lexmt.commands import Plugins, Threads
lazy from lexmt.engines.moses.words import lines_of
lazy from lexmt.io.files import read_blocks, split_lines
lazy from lexmt.io.outputs import print_lines
lazy from lexmt.system.export import export as write
lazy from lexmt.system.export import phrase_based

app = typer.Typer()
System = Annotated[Path, Argument(metavar="SYSTEM_DIR")]


@app.command()
def export(
    system: System,
    moses: Annotated[Path, Option(metavar="DIR")],
    plugins: Plugins = None,
    threads: Threads = 0,
) -> None:
    """Write a system as a model that Moses loads."""
    write(phrase_based(lexmt.load(system, threads, plugins=plugins or ())), moses)


@app.command()
def prepare(system: System, plugins: Plugins = None) -> None:
    """Turn raw text into input for the system's exported model."""
    model = phrase_based(lexmt.load(system, 1, plugins=plugins or ())).model
    for lines in map(split_lines, read_blocks(None)):
        print_lines(lines_of(model.source(model.tokeniser(lines)).text))
