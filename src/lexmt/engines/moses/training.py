"""The language model and the tables, by Moses' own programs."""

from pathlib import Path

from lexmt.arrays.sentences import Sentences
from lexmt.engines.builtin.align.links import Bitext, Links, format_links
from lexmt.engines.builtin.phrases.tables_out import NAMES
from lexmt.engines.builtin.training import modelled_text
from lexmt.engines.moses.running import run
from lexmt.engines.moses.words import lines_of
from lexmt.io.outputs import scratch_beside, write_lines
from lexmt.text.tokenise import Tokenisers

LM = "lm.bin"
_LMPLZ_MEMORY = (
    "1000M"  # it sorts on disk what does not fit; by default it takes most of the machine's
)
_MODEL = "msd-bidirectional-fe"


def language_model(
    words: list[Sentences],
    added: list[Path],
    tokenisers: Tokenisers,
    order: int,
    programs: list[Path],
    out: Path,
) -> None:
    lmplz, build_binary = programs
    out.mkdir()
    with scratch_beside(out) as work:
        write_lines(work / "text", lines_of(modelled_text(words, added, tokenisers)))
        run(
            [lmplz, "-o", order, "--discount_fallback", "-S", _LMPLZ_MEMORY, "-T", "."],
            work,
            "text",
            "lm.arpa",
        )
        run([build_binary, "lm.arpa", LM], work)
        (work / LM).rename(out / LM)


def tables(
    bitext: Bitext, links: Links, max_length: int, programs: list[Path], out: Path, threads: int
) -> None:
    """The phrase table and the reordering table. They are made in an empty folder, so none is reused."""
    options = f"-first-step 4 -last-step 7 -cores {threads} -root-dir . -corpus corpus -f f -e e"
    options += f" -max-phrase-length {max_length} -alignment-file links -alignment given"
    out.mkdir()
    with scratch_beside(out) as work:
        for ending, side in zip("fe", bitext, strict=True):
            write_lines(work / f"corpus.{ending}", lines_of(side))
        (work / "model").mkdir()
        write_lines(work / "links.given", format_links(links))
        run([programs[-1], *options.split(), "-reordering", _MODEL], work)
        (work / "model" / NAMES[0]).rename(out / NAMES[0])
        (work / f"model/reordering-table.wbe-{_MODEL}.gz").rename(out / NAMES[1])
