"""The rows of a text table as arrays: `source ||| target ||| scores ||| links ||| counts`."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from lexmt.arrays import Array
from lexmt.arrays.hashing import add_byte, find, find_all, mix
from lexmt.arrays.jit import inline, kernel, uint64
from lexmt.arrays.spelling import BAR, NEWLINE, SPACE, put, skip_spaces
from lexmt.errors import InputError

_SOURCE, _TARGET, _SCORES, _LINKS, _COUNTS = range(5)  # a row's fields
ROW = np.dtype(
    [
        ("start", np.int64),  # in the text
        ("source", np.int64),  # its hash, as `hash_texts` gives it
        ("pair", np.int64),  # a hash of both sides, without the target's further factors
        ("fields", np.int32),
        ("numbers", np.int32),  # that it has in `Scanned.numbers`
    ]
)


class Scanned(NamedTuple):
    rows: Array  # ROW [lines that are not blank]
    targets: Array  # uint8: a line for each row
    numbers: Array  # uint8: a line for each number


class Rows(NamedTuple):
    sources: Array  # int64 [rows]: the number of each one's source phrase
    pairs: Array  # int64 [rows]
    numbers: Array  # float64 [rows, width]
    targets: str  # a line for each


def parse_rows(
    block: str, line: int, sources: Array, width: int, with_counts: bool, path: Path
) -> Rows:
    """Those of a block of lines, from `line` on, whose source is in the hash table `sources`.

    `with_counts` adds two numbers to the `width` scores: the counts of the source phrase and of the pair.
    """
    text = np.frombuffer(bytearray(block, "utf-8"), np.uint8)
    out = Scanned(
        np.empty(block.count("\n"), ROW), np.empty(2 * len(text), np.uint8), np.empty_like(text)
    )
    sizes = _scan(text, sources, with_counts, out)
    rows, targets, spelt = (part[:size] for part, size in zip(out, sizes, strict=True))

    def refuse(bad: Array, problem: str) -> None:
        for start in rows["start"][bad][:1]:
            number = line + np.count_nonzero(text[:start] == NEWLINE)
            shown = text[start:].tobytes().decode().partition("\n")[0][:80]
            raise InputError(f"{path}, line {number}: {problem}: {shown!r}")

    refuse(rows["fields"] == 1, "no ' ||| '")
    problem, columns = f"expected {width} probabilities in the third field", width + 2 * with_counts
    refuse(rows["numbers"] != columns, problem)
    numbers = _parsed(spelt).reshape(len(rows), columns)
    refuse(~(numbers >= 0).all(axis=1), problem)
    found = find_all(sources, rows["source"])
    return Rows(found, rows["pair"].copy(), numbers, targets.tobytes().decode())


def _parsed(lines: Array) -> Array:
    """float64, and NaN for a line that is no number."""
    table = pl.read_csv(
        lines.tobytes(),
        has_header=False,
        separator="\t",
        quote_char=None,
        schema={"number": pl.Float64},
        ignore_errors=True,
        raise_if_empty=False,
    )
    return table["number"].to_numpy()


@inline
def _copy(text: Array, first: int, stop: int, out: Array, size: int) -> int:
    for at in range(first, stop):
        size = put(out, size, text[uint64(at)])
    return size


@inline
def _add_word(key: int, text: Array, first: int, stop: int, is_first: bool, ends: int) -> int:
    """Hash a word on to those before it, as far as any byte `ends` that is not its first."""
    key = key if is_first else add_byte(key, SPACE)
    for at in range(first, stop):
        if text[uint64(at)] == ends and at > first:
            break
        key = add_byte(key, text[uint64(at)])
    return key


@inline
def _scan_row(
    text: Array, at: int, with_counts: bool, row: np.record, out: Scanned, words: int, digits: int
) -> tuple[int, int, int]:
    """Returns the end of the line, and the new sizes of `out.targets` and `out.numbers`."""
    field = place = source = target = row.numbers = 0
    while text[uint64(at)] != NEWLINE:
        first = at
        while text[uint64(at)] > SPACE:
            at += 1
        if at - first == 3 and text[first] == BAR == text[first + 1] == text[first + 2]:
            field, place = field + 1, -1
        elif field == _SOURCE:
            source = _add_word(source, text, first, at, place == 0, SPACE)
        elif field == _TARGET:
            target = _add_word(target, text, first, at, place == 0, BAR)
            words = put(out.targets, _copy(text, first, at, out.targets, words), SPACE)
        elif field == _SCORES or (with_counts and field == _COUNTS and 0 < place < 3):
            digits = put(out.numbers, _copy(text, first, at, out.numbers, digits), NEWLINE)
            row.numbers += 1
        at, place = skip_spaces(text, at), place + 1
    row.source, row.pair, row.fields = mix(0, source), mix(mix(0, source), target), field + 1
    return at, put(out.targets, words, NEWLINE), digits


@kernel
def _scan(text: Array, sources: Array, with_counts: bool, out: Scanned) -> tuple[int, int, int]:
    """Keep the rows that are wanted, and lines that are no rows. Returns the sizes of `out`'s arrays."""
    at = count = words = digits = 0
    while at < len(text):
        row = out.rows[count]
        row.start, at = at, skip_spaces(text, at)
        if text[at] != NEWLINE:
            at, more_words, more_digits = _scan_row(text, at, with_counts, row, out, words, digits)
            if row.fields == 1 or find(sources, len(sources), row.source) >= 0:
                count, words, digits = count + 1, more_words, more_digits
        at += 1
    return count, words, digits
