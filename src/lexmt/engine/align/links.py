"""Word alignments as arrays, and as `i-j` text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import Sentences
from lexmt.errors import InputError
from lexmt.io.files import check_same_length, read_lines

_LINE = re.compile(r"\s*(?:[0-9]{1,9}-[0-9]{1,9}(?:\s+|$))*")


class Bitext(NamedTuple):
    source: Sentences
    target: Sentences


class Links(NamedTuple):
    pairs: Array  # int32 [links, 2]: source and target offsets, counted from 0
    starts: Array  # int64 [sentences + 1]


def format_links(links: Links) -> Iterator[str]:
    width = links.pairs.max(initial=0) + 1
    codes, which = np.unique(links.pairs @ np.array([width, 1]), return_inverse=True)
    names = np.array([f"{code // width}-{code % width}" for code in codes], object)[which].tolist()
    return (" ".join(names[start:stop]) for start, stop in pairwise(links.starts.tolist()))


def read_links(path: Path, bitext: Bitext) -> Links:
    lines = list(read_lines(path))
    check_same_length({"the text": bitext.source.size, str(path): len(lines)})
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line):
            raise InputError(
                f"{path}, line {number}: expected links such as '0-0 2-1': {line[:80]!r}"
            )
    numbers = " ".join(lines).replace("-", " ").split()
    starts = ragged.starts_of(np.array([line.count("-") for line in lines], np.int64))
    pairs = np.fromiter(map(int, numbers), np.int32, len(numbers)).reshape(-1, 2)
    rows = ragged.row_of(starts)
    lengths = np.stack([side.lengths[rows] for side in bitext], axis=1)
    for at in np.flatnonzero((pairs >= lengths).any(axis=1))[:1]:
        raise InputError(
            f"{path}, line {rows[at] + 1}: the link {pairs[at, 0]}-{pairs[at, 1]} is outside a pair "
            f"of {lengths[at, 0]} and {lengths[at, 1]} words. Links count from 0, source first."
        )
    return Links(pairs, starts)
