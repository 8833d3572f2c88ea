"""Starting and running an experiment."""

import os
import signal
from contextlib import chdir
from pathlib import Path
from typing import Annotated

import typer

from lexmt.errors import InputError
from lexmt.process import all_megabytes, is_writable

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
    cores: Annotated[
        str | None, typer.Option("--cores", "-c", metavar="N", help="By default, all.")
    ] = None,
    profile: Annotated[
        str | None,
        typer.Option(metavar="NAME", envvar="SNAKEMAKE_PROFILE", help="slurm, or your own."),
    ] = None,
) -> None:
    """Run an experiment. Other options go to Snakemake."""
    from platformdirs import user_cache_path

    from lexmt.config import WORKFLOW, load_config
    from lexmt.experiment import STATE

    results, profiles = Path(load_config(config)["results"]), WORKFLOW / "profiles"
    if not is_writable(user_cache_path("lexmt")):  # Snakemake needs a cache, and kernels want one
        os.environ["XDG_CACHE_HOME"] = str(results / STATE / "cache")
    ships = profile == "slurm" and not Path(profile).exists()
    options = {
        "--snakefile": WORKFLOW.with_name("Snakefile"),
        "--workflow-profile": profiles / "default",
        "--configfile": config.absolute(),
        "--directory": results,
        "--cores": cores or (not profile and "all"),  # a profile knows its own
        "--profile": profiles / "slurm" if ships else profile,
    }
    given = [f"{name}={value}" for name, value in options.items() if value]
    if not profile and not any(word.startswith(("--res", "--exec", "-e")) for word in context.args):
        given.append(f"--resources=mem_mb={all_megabytes()}")
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # Python's default, which Snakemake expects
    from snakemake.cli import main

    try:
        main([*context.args, *given])
    except SystemExit as end:
        if end.code or context.args:
            raise
    from lexmt.experiment.hooks import show_scores

    with chdir(results):  # Snakemake calls no hook when there is nothing to do
        show_scores()
