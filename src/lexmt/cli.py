"""The `lexmt` command. Each subcommand imports what it needs when it runs, so help is instant."""

import logging
import signal
import sys
from typing import Annotated

import typer

from lexmt import __version__
from lexmt.commands import babelnet, compare, engine, experiment, lexicon, moses, translate
from lexmt.errors import InputError
from lexmt.process import collect_rarely

app = typer.Typer(
    help="Find out which way of using a lexicon most improves phrase-based translation.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for group in (experiment, translate, compare, lexicon, engine, moses, babelnet):
    app.add_typer(group.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lexmt {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    collect_rarely()
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly in `lexmt ... | head`
    log = logging.getLogger("lexmt")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    try:
        app(prog_name="lexmt")
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
