"""Starting and running an experiment."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from lexmt.errors import InputError

app = typer.Typer()


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path()) -> None:
    """Write a commented config to start from."""
    from lexmt.config import WORKFLOW

    path = folder / "config.yaml"
    folder.mkdir(parents=True, exist_ok=True)
    if os.path.lexists(path):
        raise InputError(f"{path} exists already, and is left as it is.")
    path.write_bytes((WORKFLOW / "templates/config.yaml").read_bytes())
    print(f"Wrote {path}. Name your files in it, then: lexmt run {path}")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(
    context: typer.Context,
    config: Path,
    cores: Annotated[str, typer.Option("--cores", "-c", metavar="N")] = "all",
) -> None:
    """Run an experiment. Other options go to Snakemake."""
    from lexmt.config import WORKFLOW, load_config

    results = Path(load_config(config)["results"])
    command = [sys.executable, "-m", "snakemake", *context.args, "--cores", cores]
    command += ["--workflow-profile", str(WORKFLOW / "profiles/default")]
    command += [
        "--snakefile",
        str(WORKFLOW.with_name("Snakefile")),
        "--configfile",
        str(config.absolute()),
    ]
    os.execv(sys.executable, [*command, "--directory", str(results)])
