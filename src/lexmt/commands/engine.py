"""The engine's stages, each alone, on tokenised text and in Moses' formats."""

import sys
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from lexmt.commands import Threads
lazy from lexmt.engines.builtin.align import aligner
lazy from lexmt.engines.builtin.align.links import Bitext, format_links, read_links
lazy from lexmt.engines.builtin.decode.moses_model import MosesModel
lazy from lexmt.engines.builtin.lm.arpa_out import write_arpa
lazy from lexmt.engines.builtin.lm.estimate import estimate
lazy from lexmt.engines.builtin.phrases.tables_out import write_tables
lazy from lexmt.engines.builtin.plain import read_sentences, unescape
lazy from lexmt.io.files import check_same_length
lazy from lexmt.io.outputs import print_lines, refuse_foreign, write_lines

app = typer.Typer()


def _read_bitext(source: Path, target: Path) -> Bitext:
    bitext = Bitext(read_sentences(source), read_sentences(target))
    check_same_length({str(source): bitext.source.size, str(target): bitext.target.size})
    return bitext


@app.command()
def lm(
    order: Annotated[int, Option("--order", "-o", help="From 2 to 6.")] = 5, threads: Threads = 0
) -> None:
    """Estimate a Kneser-Ney model: text in, ARPA out."""
    write_arpa(estimate(read_sentences(None), order, threads), sys.stdout.buffer, threads)


@app.command()
def align(
    source: Path, target: Path, seed: Annotated[int, Option(min=0)] = 1, threads: Threads = 0
) -> None:
    """Align words: symmetrised i-j links out, counted from 0."""
    print_lines(format_links(aligner.align(_read_bitext(source, target), seed, threads)))


@app.command()
def extract(
    source: Path,
    target: Path,
    alignment: Path,
    out: Annotated[Path, Option(metavar="DIR")],
    max_length: Annotated[int, Option(min=1, max=20, help="Of a phrase, in words.")] = 7,
    threads: Threads = 0,
) -> None:
    """Write phrase-table.gz and reordering-table.gz."""
    bitext = _read_bitext(source, target)
    write_tables(bitext, read_links(alignment, bitext), max_length, out, threads)


@app.command()
def decode(
    config: Annotated[Path, Option("--config", "-f", metavar="INI", help="A moses.ini.")],
    pop_limit: Annotated[
        int | None, Option(min=1, max=20000, help="By default, the ini's or 1000.")
    ] = None,
    n_best: Annotated[
        tuple[Path, int] | None,
        Option(metavar="FILE N", help="Also write N distinct translations."),
    ] = None,
    mark_unknown: Annotated[
        bool, Option("--mark-unknown", help="Put UNK before copied words.")
    ] = False,
    threads: Threads = 0,
) -> None:
    """Translate tokenised text with a Moses model."""
    if n_best and not 1 <= n_best[1] <= 10_000:
        raise typer.BadParameter("N must be from 1 to 10000.", param_hint="--n-best")
    if n_best:
        refuse_foreign(n_best[0], b"0 ||| ")
    model = MosesModel(config)
    decoder, spelling = model.decoder(read_sentences(None), mark_unknown, threads)
    search = model.search._replace(pop_limit=pop_limit or model.search.pop_limit)
    found = decoder.decode(model.weights, search, n_best[1] if n_best else 1)
    starts, indices = found.words(decoder.phrases)
    words = [spelling[word] for word in decoder.phrases.words[indices].tolist()]
    texts = [" ".join(words[start:stop]) for start, stop in pairwise(starts.tolist())]
    if n_best:
        write_lines(n_best[0], model.format_nbest(found.sentences, texts, decoder.features(found)))
    print_lines(unescape(texts[first]) for first in found.sentences[:-1])
