"""Translating with a trained system."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexmt
from lexmt.commands import Plugins, Threads

app = typer.Typer()


@app.command()
def translate(
    system: Annotated[Path, Argument(metavar="SYSTEM_DIR")],
    files: Annotated[list[Path] | None, Argument(help="By default, standard input.")] = None,
    terms: Annotated[
        Path | None, Option(metavar="FILE", help="A glossary that is binding.")
    ] = None,
    plugins: Plugins = None,
    run_commands: Annotated[
        bool,
        Option("--run-commands", help="Run the command that a system of `engine: command` names."),
    ] = False,
    threads: Threads = 0,
) -> None:
    """Translate raw text, line for line."""
    from lexmt.io.files import read_blocks, split_lines
    from lexmt.io.outputs import print_lines

    paths = [None if path == Path("-") else path for path in files or [Path("-")]]
    blocks = (split_lines(block) for path in paths for block in read_blocks(path))
    lexmt.load(system, threads, terms, plugins or (), run_commands).stream(blocks, print_lines)
