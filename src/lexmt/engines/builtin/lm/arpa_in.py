"""Reading a model in the ARPA text format."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from lexmt.arrays import Array, ragged
from lexmt.arrays.hashing import add_byte, find_all, mix, table_of
from lexmt.arrays.jit import inline, kernel, uint64
from lexmt.arrays.sentences import BOUNDARY, RESERVED, UNKNOWN
from lexmt.arrays.spelling import NEWLINE, SPACE, TAB, ZERO, put, skip_spaces
from lexmt.engines.builtin.lm.model import (
    ARPA_RESERVED,
    NO_CONTEXT,
    NODE,
    LanguageModel,
    longest_match,
)
from lexmt.errors import InputError
from lexmt.io.files import read_blocks

_NEVER = -100.0  # log10 probability of <unk> in a model that lacks it, as kenlm has it
_START = "<s>"
_HEADING = re.compile(rb"\\(?:\d+-grams:|(end)\\)[ \t]*\n")
# `key`, `context` and `word` are hashes: of all the words, of all but the last, and of the last.
_ROW = np.dtype([(name, np.int64) for name in ("line", "fields", "key", "context", "word")])
_NUMBERS = {"probability": pl.Float32, "backoff": pl.Float32}


class _Piece(NamedTuple):
    """Some whole lines of one section."""

    length: int  # of its n-grams
    first_line: int
    text: bytes


class _Level(NamedTuple):
    """The n-grams of one length. Until they are sorted, `children` holds each one's parent."""

    nodes: Array  # NODE [n-grams]
    keys: Array  # int64 [n-grams]: the hash of each


def read_arpa(path: Path) -> LanguageModel:
    sections = groupby(_pieces(path), attrgetter("length"))
    vocabulary, unigrams, words = _unigrams(list(next(sections)[1]), path)
    parts, parents, contexts = [unigrams], [np.empty(0, np.int32)], words
    for _, pieces in sections:
        found = (_level(piece, contexts, words, path) for piece in pieces)
        nodes, keys = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(nodes["children"].astype(np.int64) << 32 | nodes["word"])
        contexts = table_of(keys[order], sum(map(len, parts)) + np.arange(len(order)))
        parts.append(nodes.take(order))
        parents.append(parts[-1]["children"])
    levels = np.cumsum([0, *map(len, parts)])
    nodes = np.concatenate([*parts, np.zeros(1, NODE)])
    counts = np.bincount(np.concatenate(parents), minlength=levels[-1])
    nodes["children"] = levels[1] + ragged.starts_of(counts)
    _link_suffixes(nodes)
    return LanguageModel(nodes, levels, [*RESERVED, *vocabulary])


def _pieces(path: Path) -> Iterator[_Piece]:
    """Those of the sections of n-grams. Each section has at least one."""
    length, line = 0, 1
    for block in map(str.encode, read_blocks(path)):
        starts = (m for m in _HEADING.finditer(block) if block[m.start() - 1] == NEWLINE)
        done = 0
        for heading in chain(starts, [None]):
            text = block[done : heading.start() if heading else None]
            if length:
                yield _Piece(length, line, text)
            line += text.count(b"\n") + bool(heading)
            if heading and heading[1] and length:
                return
            if heading:
                length, done = length + 1, heading.end()
    raise InputError(f"{path}: not a whole ARPA file, from \\1-grams: to \\end\\.")


def _parse(piece: _Piece, path: Path) -> tuple[Array, Array]:
    """_ROW and NODE [lines that are not blank]. Of the nodes, only the numbers are filled in."""
    text = np.frombuffer(piece.text, np.uint8)
    rows = np.empty(np.count_nonzero(text == NEWLINE), _ROW)
    numbers = np.empty(len(text) + 3 * len(rows), np.uint8)
    count, size = _scan(text, piece.length, rows, numbers)
    rows, nodes = rows[:count], np.zeros(count, NODE)
    table = pl.read_csv(
        numbers[:size].tobytes(),
        has_header=False,
        separator="\t",
        quote_char=None,
        schema=_NUMBERS,
        ignore_errors=True,
        raise_if_empty=False,
    )
    for column in table:
        nodes[column.name] = column.to_numpy()
    bad = np.isnan(nodes["probability"] + nodes["backoff"]) | (rows["fields"] <= piece.length)
    _refuse(piece, rows[bad], path, f"not a {piece.length}-gram with its probability")
    return rows, nodes


def _refuse(piece: _Piece, bad: Array, path: Path, problem: str) -> None:
    for line in bad["line"][:1]:
        text = piece.text.split(b"\n")[line].decode()
        raise InputError(f"{path}, line {piece.first_line + line}: {problem}: {text[:80]!r}")


def _unigrams(pieces: list[_Piece], path: Path) -> tuple[list[str], Array, Array]:
    """The words after the reserved ones, the nodes of all, and a table from hash to node."""
    lines = (line for piece in pieces for line in piece.text.splitlines() if line.strip())
    rows, given = map(np.concatenate, zip(*(_parse(piece, path) for piece in pieces), strict=True))
    spelt = [line.split()[1].decode() for line in lines]
    vocabulary = list(dict.fromkeys(word for word in [*ARPA_RESERVED, *spelt] if word != _START))
    places = {word: place for place, word in enumerate(vocabulary)} | {_START: BOUNDARY}
    ids = np.array([places[word] for word in spelt], np.int64)
    nodes = np.zeros(len(vocabulary), NODE)
    nodes["word"], nodes["suffix"] = np.arange(len(nodes)), NO_CONTEXT
    nodes["probability"][[BOUNDARY, UNKNOWN]] = _NEVER
    for column, other_half in (("probability", _START), ("backoff", ARPA_RESERVED[BOUNDARY])):
        own = np.array([word != other_half for word in spelt], bool)
        nodes[column][ids[own]] = given[column][own]
    return vocabulary[len(RESERVED) :], nodes, table_of(rows["key"], ids)


def _level(piece: _Piece, contexts: Array, words: Array, path: Path) -> _Level:
    """`contexts` and `words` are tables from hash to node, of the level below and of the first."""
    rows, nodes = _parse(piece, path)
    nodes["children"] = find_all(contexts, rows["context"])
    nodes["word"] = find_all(words, rows["word"])
    unknown = (nodes["children"] < 0) | (nodes["word"] < 0)
    _refuse(piece, rows[unknown], path, "its words or context are not in the model")
    return _Level(nodes, rows["key"])


@kernel
def _scan(text: Array, length: int, rows: Array, numbers: Array) -> tuple[int, int]:
    """Fill `rows`, and copy each one's two numbers to a line of `numbers`. Returns both sizes."""
    at = count = size = line = 0
    while at < len(text):
        row = rows[count]
        row.line, row.fields, row.key = line, 0, 0
        at = skip_spaces(text, at)
        while text[at] != NEWLINE:
            first = at
            at, word = _field(text, at)
            if 0 < row.fields <= length:
                row.context, row.word, row.key = row.key, mix(0, word), mix(row.key, word)
            elif row.fields <= length + 1:
                size = put(numbers, size, TAB) if row.fields else size
                for place in range(first, at):
                    size = put(numbers, size, text[uint64(place)])
            row.fields, at = row.fields + 1, skip_spaces(text, at)
        if row.fields:
            if row.fields <= length + 1:
                size = put(numbers, put(numbers, size, TAB), ZERO)
            count, size = count + 1, put(numbers, size, NEWLINE)
        at, line = at + 1, line + 1
    return count, size


@inline
def _field(text: Array, at: int) -> tuple[int, int]:
    """Where the field ends, and its hash."""
    key = 0
    while text[uint64(at)] > SPACE:
        key, at = add_byte(key, text[uint64(at)]), at + 1
    return at, key


@kernel
def _link_suffixes(nodes: Array) -> None:
    """A pruned model may lack an n-gram's suffix; the longest that it has serves as well."""
    for parent in range(len(nodes) - 1):
        for node in range(nodes[parent].children, nodes[parent + 1].children):
            nodes[node].suffix = longest_match(nodes, nodes[parent].suffix, nodes[node].word)[1]
