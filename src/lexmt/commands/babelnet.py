"""Working with a licensed BabelNet index."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from lexmt.errors import InputError
lazy from lexmt.io.outputs import staged_stream
lazy from lexmt.lexicon.babelnet import export as script
lazy from lexmt.lexicon.babelnet.codes import code_of

app = typer.Typer(name="babelnet", help="Work with a licensed offline index.", no_args_is_help=True)


@app.command()
def export(
    languages: Annotated[list[str], typer.Argument(help="Such as: en pl zh")],
    out: Annotated[Path, Option(metavar="FILE", help="Such as senses.tsv.gz.")],
    python: Annotated[
        str, Option(help="A Python that has the official API.", show_default=False)
    ] = sys.executable,
) -> None:
    """Write the senses of some languages as a sense dump."""
    if out.exists():
        raise InputError(f"{out} exists already, and is left as it is.")
    command = [python, script.__file__, *map(code_of, languages)]
    with staged_stream(out) as stream, subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        shutil.copyfileobj(process.stdout, stream)
        if process.wait():
            raise InputError(f"The export failed, so {out} was not written.")
