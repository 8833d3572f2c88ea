"""Writing Moses' phrase table and reordering table."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from isal import igzip

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import inline, kernel
from lexmt.arrays.spelling import (
    BAR,
    MINUS,
    NEWLINE,
    NUMBER,
    SPACE,
    Spelling,
    put,
    put_integer,
    put_real,
    put_word,
    spelling_of,
    written,
)
from lexmt.arrays.threads import imap
from lexmt.engines.builtin.align.links import Bitext, Links
from lexmt.engines.builtin.phrases.corpus import AlignedCorpus, Side, index_corpus
from lexmt.engines.builtin.phrases.extract import all_runs, batches, extract
from lexmt.io.outputs import refuse_foreign, staged
from lexmt.progress import track

NAMES = ("phrase-table.gz", "reordering-table.gz")
_MARK = igzip.compress(b"", mtime=0)  # opens each table, and makes one with no rows a gzip file too


class _Rows(NamedTuple):
    corpus: AlignedCorpus
    source: Spelling
    target: Spelling
    pairs: Array  # PAIR
    lengths: Array  # int64 [pairs]: of the source phrase
    scores: Array  # float32 [pairs, the table's scores]
    counts: Array  # int64 [pairs, 3]; or [pairs, 0] for a table with neither counts nor links


def write_tables(bitext: Bitext, links: Links, max_length: int, folder: Path, threads: int) -> None:
    """Write both tables in full, with the same pairs in the same order."""
    for name in NAMES:
        refuse_foreign(folder / name, _MARK)
    corpus = index_corpus(bitext, links, max_length, threads)
    spellings = [spelling_of(side.vocabulary) for side in bitext]
    pieces = list(batches(all_runs(corpus, 1, threads)))
    members = imap(lambda runs: list(_compressed(corpus, spellings, runs)), pieces, threads)
    with (
        staged(folder / NAMES[0]) as first,
        staged(folder / NAMES[1]) as second,
        first.open("wb") as phrase_table,
        second.open("wb") as reordering_table,
    ):
        for table in (phrase_table, reordering_table):
            table.write(_MARK)
        for phrases, reordering in track(members, "extracting", len(pieces)):
            phrase_table.write(phrases)
            reordering_table.write(reordering)


def _compressed(corpus: AlignedCorpus, spellings: list[Spelling], runs: Array) -> Iterator[bytes]:
    """Some gzip members for each table."""
    found, (source, target), words = extract(corpus, runs), spellings, corpus.max_length
    lengths = runs[ragged.row_of(found.groups), 2]
    longest = words * (source.longest + target.longest + 2) + (words**2 + 12) * NUMBER
    tables = (found.probabilities(), found.counts), (found.reordering(), found.counts[:, :0].copy())
    for scores, counts in tables:
        rows = _Rows(corpus, source, target, found.pairs, lengths, scores, counts)
        texts = written(partial(_write_rows, rows), 0, len(lengths), longest)
        yield b"".join(igzip.compress(text, compresslevel=1, mtime=0) for text in texts)


# Each field's items end in a space.


@inline
def _put_bars(out: Array, at: int) -> int:
    return put(out, put(out, put(out, put(out, at, BAR), BAR), BAR), SPACE)


@inline
def _put_phrase(
    out: Array, at: int, spelling: Spelling, side: Side, start: int, length: int
) -> int:
    for position in range(start, start + length):
        at = put(out, put_word(out, at, spelling, side.tokens[position]), SPACE)
    return _put_bars(out, at)


@inline
def _put_links(out: Array, at: int, target: Side, pair: np.record) -> int:
    for j in range(pair["length"]):
        position = pair["target"] + j
        for link in range(target.link_starts[position], target.link_starts[position + 1]):
            at = put(out, put_integer(out, at, target.links[link] - pair["source"]), MINUS)
            at = put(out, put_integer(out, at, j), SPACE)
    return _put_bars(out, at)


@kernel
def _write_rows(rows: _Rows, row: int, room: int, out: Array) -> tuple[int, int]:
    at, source, target = 0, rows.corpus.source, rows.corpus.target
    while row < len(rows.pairs) and at <= room:
        pair = rows.pairs[row]
        at = _put_phrase(out, at, rows.source, source, pair["source"], rows.lengths[row])
        at = _put_phrase(out, at, rows.target, target, pair["target"], pair["length"])
        for score in rows.scores[row]:
            at = put(out, put_real(out, at, score), SPACE)
        if rows.counts.shape[1]:
            at = _put_links(out, _put_bars(out, at), target, pair)
            for count in rows.counts[row]:
                at = put(out, put_integer(out, at, count), SPACE)
            at = _put_bars(out, _put_bars(out, at))
        row, at = row + 1, put(out, at - 1, NEWLINE)
    return row, at
