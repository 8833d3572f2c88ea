"""Writing a model in the ARPA text format."""

from bisect import bisect_right
from functools import partial
from typing import IO

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.sentences import BOUNDARY, RESERVED
from lexmt.arrays.spelling import (
    NEWLINE,
    NUMBER,
    SPACE,
    TAB,
    Spelling,
    put,
    put_real,
    put_word,
    spelling_of,
    written,
)
from lexmt.arrays.threads import imap, split
from lexmt.engines.builtin.lm.model import ARPA_RESERVED, LanguageModel

_ROWS = 100_000  # written at a time


def write_arpa(model: LanguageModel, stream: IO[bytes], threads: int = 1) -> None:
    spelling = spelling_of([*ARPA_RESERVED, *model.vocabulary[len(RESERVED) :], "<s>"])
    sizes = np.diff(model.levels).tolist()
    counts = [sizes[0] + 1, *sizes[1:]]  # <s> and </s> share a node
    header = "".join(f"ngram {length}={count}\n" for length, count in enumerate(counts, 1))
    stream.write(f"\\data\\\n{header}".encode())
    for length, size in enumerate(sizes, 1):
        stream.write(f"\n\\{length}-grams:\n".encode())
        if length == 1:
            stream.write(f"0\t<s>\t{model.nodes['backoff'][BOUNDARY]:.8g}\n".encode())
        text = partial(_text, model, spelling, length)
        for pieces in imap(text, split(size, size // _ROWS + 1), threads):
            stream.writelines(piece.data for piece in pieces)
    stream.write(b"\n\\end\\\n")


def _text(
    model: LanguageModel, spelling: Spelling, length: int, rows: tuple[int, int]
) -> list[Array]:
    start, stop = model.levels[length - 1] + rows
    path = [start]
    while len(path) < length:
        path.insert(0, bisect_right(model.nodes["children"], path[0]) - 1)
    backoff = length < len(model.levels) - 1
    write = partial(_write_rows, model.nodes, spelling, np.array(path), backoff, stop)
    return list(written(write, start, stop, length * (spelling.longest + 1) + 2 * NUMBER))


@inline
def _move_to(nodes: Array, path: Array, node: int) -> None:
    """path: int64 [length], an earlier n-gram's node and those of its prefixes."""
    path[-1] = node
    for level in range(len(path) - 2, -1, -1):
        while nodes[path[level] + 1].children <= path[level + 1]:
            path[level] += 1


@kernel
def _write_rows(
    nodes: Array,
    spelling: Spelling,
    path: Array,
    backoff: bool,
    stop: int,
    node: int,
    room: int,
    out: Array,
) -> tuple[int, int]:
    at, opening = 0, len(spelling.starts) - 2
    while node < stop and at <= room:
        _move_to(nodes, path, node)
        at = put_real(out, at, nodes[node].probability)
        for level in range(len(path)):
            word = nodes[path[level]].word
            opens = word == BOUNDARY and level < len(path) - 1
            at = put(out, at, SPACE if level else TAB)
            at = put_word(out, at, spelling, opening if opens else word)
        if backoff:
            at = put(out, at, TAB)
            at = put_real(out, at, nodes[node].backoff * (nodes[node].word != BOUNDARY))
        node, at = node + 1, put(out, at, NEWLINE)
    return node, at
