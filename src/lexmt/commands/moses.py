"""Taking a system to Moses."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexmt
from lexmt.commands import Threads

app = typer.Typer()
System = Annotated[Path, Argument(metavar="SYSTEM_DIR")]


@app.command()
def export(
    system: System, moses: Annotated[Path, Option(metavar="DIR")], threads: Threads = 0
) -> None:
    """Write a system as a model that Moses loads."""
    from lexmt.moses.export import export as write

    write(lexmt.load(system, threads), moses)


@app.command()
def prepare(system: System) -> None:
    """Turn raw text into input for the system's exported model."""
    from lexmt.io.files import read_blocks, split_lines
    from lexmt.io.outputs import print_lines
    from lexmt.moses.words import lines_of

    model = lexmt.load(system, 1).model
    for lines in map(split_lines, read_blocks(None)):
        print_lines(lines_of(model.source(lines, model.tokeniser(lines))[0].text))
