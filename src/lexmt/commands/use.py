"""Using what lexmt makes: translating with a system, and cleaning a lexicon."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexmt
from lexmt.commands import Threads

app = typer.Typer()


@app.command()
def translate(
    system: Annotated[Path, Argument(metavar="SYSTEM_DIR")],
    files: Annotated[list[Path] | None, Argument(help="By default, standard input.")] = None,
    threads: Threads = 0,
) -> None:
    """Translate raw text, line for line."""
    from lexmt.io.files import print_lines, read_blocks, split_lines

    translator = lexmt.load(system, threads)
    for path in files or [Path("-")]:
        for block in read_blocks(None if path == Path("-") else path):
            for lines in translator.batches(split_lines(block)):
                print_lines(lines)


@app.command()
def lexicon(
    files: list[Path],
    pair: Annotated[str, Option(help="Such as en-pl.")],
    threads: Threads = 0,
) -> None:
    """Print the cleaned dictionary, and counts by rule."""
    from lexmt.io.source import Source
    from lexmt.io.tables import to_bytes
    from lexmt.languages import parse_pair
    from lexmt.lexicon.denoise import denoise, funnel, kept
    from lexmt.lexicon.read import read_lexicons
    from lexmt.text.tokenise import TextSettings

    languages = parse_pair(pair)
    table = denoise(
        read_lexicons([Source(path) for path in files], languages), languages, TextSettings(), {}
    )
    for name, count in funnel(table).items():
        print(f"{name}\t{count}", file=sys.stderr)
    sys.stdout.buffer.write(to_bytes(kept(table).select("source", "target"), "\t"))
