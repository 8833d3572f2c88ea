"""Word alignments as arrays, and as `i-j` text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, RESERVED, Sentences
from lexmt.arrays.splitting import split_text
from lexmt.errors import InputError
from lexmt.io.files import check_same_length, read_blocks

_LINK = re.compile("([0-9]{1,9})-([0-9]{1,9})")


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
    text = split_text(read_blocks(path))
    check_same_length({"the text": bitext.source.size, str(path): text.size})
    ends = np.zeros((len(text.vocabulary), 2), np.int32)
    for number, link in list(enumerate(text.vocabulary))[len(RESERVED) :]:
        if not (match := _LINK.fullmatch(link)):
            line = np.searchsorted(text.starts, np.argmax(text.tokens == number))
            raise InputError(
                f"{path}, line {line}: expected links such as '0-0 2-1': {link[:80]!r}"
            )
        ends[number] = list(map(int, match.groups()))
    pairs, starts = ends[text.tokens[text.tokens != BOUNDARY]], ragged.starts_of(text.lengths)
    rows = ragged.row_of(starts)
    lengths = np.stack([side.lengths[rows] for side in bitext], axis=1)
    if (outside := (pairs >= lengths).any(axis=1)).any():
        at = np.argmax(outside)
        raise InputError(
            f"{path}, line {rows[at] + 1}: the link {pairs[at, 0]}-{pairs[at, 1]} is outside a pair "
            f"of {lengths[at, 0]} and {lengths[at, 1]} words. Links count from 0, source first."
        )
    return Links(pairs, starts)
