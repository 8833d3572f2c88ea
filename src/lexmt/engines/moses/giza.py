"""Word alignment by GIZA++ or MGIZA, with the schedule that Moses' training script gives them."""

import logging
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.sentences import RESERVED, Sentences
from lexmt.engines.builtin.align.links import Bitext, Links
from lexmt.engines.builtin.align.symmetrise import symmetrise
from lexmt.engines.moses.running import run
from lexmt.errors import InputError
from lexmt.io.files import read_lines
from lexmt.io.outputs import scratch_beside, write_lines

_SCHEDULE = (
    "-m1 5 -m2 0 -m3 3 -m4 3 -model4smoothfactor 0.4 -nsmooth 4 -p0 0.999 -nodumps 1 -onlyaldumps 1"
)
_LINKS = re.compile(r"\(\{([\d ]*)\}\)")

log = logging.getLogger(__name__)


def _numbered(text: Sentences) -> list[str]:
    """GIZA gets each word's number for its spelling, so no word can upset it."""
    names = list(map(str, range(len(text.vocabulary))))
    return list(map(" ".join, text._replace(vocabulary=names).words()))


def word_classes(text: Sentences, programs: list[Path], out: Path) -> None:
    out.mkdir()
    with scratch_beside(out) as work:
        write_lines(work / "text", _numbered(text))
        run([programs[2], "-c50", "-n2", "-ptext", "-Vclasses", "opt"], work)
        (work / "classes").rename(out / "classes")


class OneWay(NamedTuple):
    links: Array  # int16 [tokens]: the offset of each one's link on the other side, or -1


def align_side(
    side: str,
    bitext: Bitext,
    classes: dict[str, Path],
    programs: list[Path],
    most_threads: int,
    out: Path,
    threads: int,
) -> OneWay:
    """Link each word of `side` to one of the other side."""
    sides = ["source", "target"] if side == "target" else ["target", "source"]
    source, target = (getattr(bitext, name) for name in sides)
    files = [classes[name] / "classes" for name in sides]
    with scratch_beside(out) as work:
        return OneWay(
            align_one_way(source, target, files, programs, min(threads, most_threads), work)
        )


def symmetrise_sides(bitext: Bitext, one_way: dict[str, OneWay], threads: int) -> Links:
    return symmetrise(bitext, one_way["target"].links, one_way["source"].links, threads)


def align_one_way(
    source: Sentences,
    target: Sentences,
    classes: list[Path],
    programs: list[Path],
    threads: int,
    work: Path,
) -> Array:
    """int16 [target tokens]: the source offset of each one's link, or -1."""
    aligner, helper, _ = programs
    for name, text, path in zip(("source", "target"), (source, target), classes, strict=True):
        counts = np.bincount(text.tokens).tolist()
        write_lines(
            work / f"{name}.vcb",
            (f"{n} {n} {counts[n]}" for n in range(len(RESERVED), len(counts))),
        )
        shutil.copyfile(path, work / f"{name}.vcb.classes")
    write_lines(
        work / "snt",
        (f"1\n{a}\n{b}" for a, b in zip(_numbered(source), _numbered(target), strict=True)),
    )
    files = ["source.vcb", "target.vcb", "snt"]
    command = [aligner, *_SCHEDULE.split(), *"-s {} -t {} -c {} -o out".format(*files).split()]
    if aligner.name == "mgiza":
        run([helper, "cooc", *files], work)
        log.info("MGIZA runs on %d threads", threads)
        command += ["-ncpus", str(threads)]
    else:
        run([helper, *files], work, stdout="cooc")
    run([*command, "-CoocurrenceFile", "cooc"], work)
    return read_links(sorted(work.glob("out.A3.final*")), target)


def read_links(paths: list[Path], target: Sentences) -> Array:
    """From GIZA's A3 files, which have three lines for each pair, and in any order for MGIZA."""
    links, seen = np.full(len(target.tokens), -1, np.int16), set()
    for path in paths:
        lines = read_lines(path)
        for head, _, body in zip(lines, lines, lines, strict=False):
            seen.add(number := int(re.findall(r"\d+", head)[0]) - 1)
            for offset, linked in enumerate(_LINKS.findall(body), -1):  # NULL comes first
                for place in linked.split():
                    links[target.starts[number] + int(place)] = offset
    if len(seen) != target.size:
        raise InputError(
            f"GIZA aligned {len(seen):,} of {target.size:,} pairs. Its log may say why."
        )
    return links
