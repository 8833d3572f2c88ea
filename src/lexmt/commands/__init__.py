"""The subcommands of `lexmt`."""

from pathlib import Path
from typing import Annotated

import typer

from lexmt.process import all_cores, limit_threads


def _use_threads(threads: int | None) -> int:
    limit_threads(threads := threads or all_cores())
    return threads


Threads = Annotated[
    int,
    typer.Option(min=0, callback=_use_threads, show_default=False, help="By default, all cores."),
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE", help="Your own component, if the system needs it."),
]
