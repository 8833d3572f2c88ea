"""The language model and the tables, by Moses' own programs."""

from pathlib import Path

from lexmt.arrays.sentences import Sentences
from lexmt.engine.align.links import Bitext, Links, format_links
from lexmt.engine.phrases.tables_out import NAMES
from lexmt.io.outputs import write_lines
from lexmt.moses.install import run
from lexmt.moses.words import lines_of

_MODEL = "msd-bidirectional-fe"


def language_model(text: Sentences, order: int, root: Path, megabytes: int, work: Path) -> Path:
    """Without -S, lmplz would take most of the machine's memory."""
    write_lines(work / "text", lines_of(text))
    limits = ["-S", f"{megabytes}M", "-T", "."]
    run([root / "bin/lmplz", "-o", order, "--discount_fallback", *limits], work, "text", "lm.arpa")
    run([root / "bin/build_binary", "lm.arpa", "lm.bin"], work)
    return work / "lm.bin"


def tables(
    bitext: Bitext, links: Links, max_length: int, root: Path, threads: int, work: Path
) -> list[Path]:
    """The phrase table and the reordering table. `work` is empty, so nothing stale is taken."""
    for ending, side in zip("fe", bitext, strict=True):
        write_lines(work / f"corpus.{ending}", lines_of(side))
    (work / "model").mkdir()
    write_lines(work / "links.given", format_links(links))
    options = f"-first-step 4 -last-step 7 -cores {threads} -root-dir . -corpus corpus -f f -e e"
    options += f" -max-phrase-length {max_length} -alignment-file links -alignment given"
    run([root / "scripts/training/train-model.perl", *options.split(), "-reordering", _MODEL], work)
    return [work / "model" / NAMES[0], work / f"model/reordering-table.wbe-{_MODEL}.gz"]
