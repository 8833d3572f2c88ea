"""Starting and running an experiment."""

import io
import os
import re
import signal
import sys
from contextlib import chdir, redirect_stderr
from pathlib import Path
from typing import Annotated

import typer
lazy from platformdirs import user_cache_path
lazy from snakemake.cli import args_to_api, parse_args
lazy from snakemake.exceptions import print_exception

from lexmt.errors import InputError
from lexmt.process import all_megabytes, is_writable
lazy from lexmt import demo
lazy from lexmt.config import load_config
lazy from lexmt.experiment.clean import clean as remove_unneeded
lazy from lexmt.io.schema import WORKFLOW
lazy from lexmt.plan.experiment import Plan
lazy from lexmt.stages import STATE

app = typer.Typer()


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path()) -> None:
    """Write a commented config to start from."""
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
    _run_snakemake([*context.args, *given])


def _run_snakemake(arguments: list[str]) -> None:
    """As its own command does, but for a line on profiles that it prints before any logger exists."""
    said = io.StringIO()
    try:
        try:
            with redirect_stderr(said):
                parser, options = parse_args(arguments)
        finally:
            sys.stderr.write(re.sub(r"(?m)^Using .*profile.*\n", "", said.getvalue()))
        sys.exit(0 if args_to_api(options, parser) else 1)
    except Exception as error:
        print_exception(error)
        sys.exit(1)


@app.command(hidden=True)
def fetch_demo(folder: Path) -> None:
    """Fetch the data of `make demo`, unless it is there."""
    demo.fetch_demo(folder)


@app.command()
def clean(
    config: Path,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", "-n", help="Only say how much would go.")
    ] = False,
) -> None:
    """Remove the work that a config no longer needs."""
    settings, count, freed = load_config(config), 0, 0
    if Path(settings["results"]).is_dir():
        with chdir(settings["results"]):
            count, freed = remove_unneeded(Plan(settings), dry_run)
    print(
        f"{'Would remove' if dry_run else 'Removed'} {count:,} results of stages, with {freed / 1e6:,.0f} MB."
    )
