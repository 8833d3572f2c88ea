"""Translating with a trained system."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import lexmt
from lexmt.commands import Plugins, Threads
from lexmt.errors import InputError
lazy from lexmt.io.catalogues.po import looks_like_po
lazy from lexmt.io.catalogues.xliff import looks_like_xliff
lazy from lexmt.io.files import name_of, read_blocks, read_bytes, split_lines
lazy from lexmt.io.outputs import print_lines
lazy from lexmt.io.source import WORKBOOKS
lazy from lexmt.system.filling import fill, is_catalogue
lazy from lexmt.system.saving import saving

if TYPE_CHECKING:
    from lexmt.system.translator import Translator

app = typer.Typer()


@app.command()
def translate(
    system: Annotated[Path, Argument(metavar="SYSTEM_DIR")],
    files: Annotated[list[Path] | None, Argument(help="By default, standard input.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="By default, standard output.")] = None,
    terms: Annotated[
        Path | None, Option(metavar="FILE", help="A glossary that is binding.")
    ] = None,
    no_memory: Annotated[
        bool, Option("--no-memory", help="Decode a line even if the training data has it.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Give JSON lines: each phrase's source, output and origin.")
    ] = False,
    plugins: Plugins = None,
    run_commands: Annotated[
        bool,
        Option("--run-commands", help="Run the command that a system of `engine: command` names."),
    ] = False,
    threads: Threads = 0,
) -> None:
    """Translate raw text, line for line, or fill a PO or XLIFF file."""
    paths = [None if path == Path("-") else path for path in files or [Path("-")]]
    catalogues = [path for path in paths if path and is_catalogue(path)]
    if catalogues and len(paths) > 1:
        raise InputError(f"{catalogues[0]} is a catalogue, so it must be the only file.")
    translator = lexmt.load(system, threads, terms, plugins or (), run_commands, not no_memory)
    if catalogues:
        _fill(translator, catalogues[0], out, explain)
        return
    if (
        out
        and out.exists()
        and any(path and path.exists() and out.samefile(path) for path in paths)
    ):
        raise InputError(f"{out} is the text to translate, and is left as it is.")
    with saving(out) if out else nullcontext(sys.stdout.buffer) as stream:
        if explain:
            for lines in _blocks(paths):
                print_lines(_explained(translator, lines), stream)
        else:
            translator.stream(_blocks(paths), lambda lines: print_lines(lines, stream))


def _fill(translator: Translator, path: Path, out: Path | None, explain: bool) -> None:
    """The explanations go to standard output, in the place of the catalogue if that has no file."""
    filled = translator.fill(path, out) if out else fill(translator, path, read_bytes(path))
    if explain:
        print_lines(_explained(translator, filled.texts))
    elif not out:
        sys.stdout.buffer.write(filled.content)
    print(f"Entries filled and marked for review: {filled.entries:,}.", file=sys.stderr)
    if filled.left:
        print(
            f"Entries left empty, to keep their placeholders safe: {filled.left:,}.",
            file=sys.stderr,
        )


def _blocks(paths: list[Path | None]) -> Iterator[list[str]]:
    """Of plain text. A file of another kind would come out broken."""
    for path in paths:
        if path and path.suffix.lower() in (".mo", ".gmo", ".tmx", ".tbx", *WORKBOOKS):
            raise InputError(
                f"{path}: lexmt translates plain text, PO, POT and XLIFF, but not this."
            )
        for number, block in enumerate(read_blocks(path)):
            if number == 0 and (looks_like_po(block) or looks_like_xliff(block)):
                raise InputError(
                    f"{name_of(path)} is a catalogue. Name its file after the system's."
                )
            yield split_lines(block)


def _explained(translator: Translator, lines: list[str]) -> list[str]:
    return [json.dumps(one, ensure_ascii=False) for one in translator.explain(lines)]
