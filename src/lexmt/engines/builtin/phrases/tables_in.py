"""Reading Moses' phrase table and reordering table."""

from pathlib import Path

import numpy as np
import polars as pl

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import Sentences
from lexmt.arrays.splitting import split_each
from lexmt.arrays.threads import imap
from lexmt.engines.builtin.phrases.pairs import ORIENTATIONS, Options, plain_phrases
from lexmt.engines.builtin.phrases.sieve import Sieve
from lexmt.io.files import decode_blocks, read_chunks
from lexmt.io.tables import all_lines, refuse, spell

_BAR = "|||"
_FLOOR = -100.0  # of a log score, as in Moses


def read_options(
    text: Sentences,
    table: Path,
    reordering: Path | None,
    features: int,
    max_length: int,
    threads: int,
    with_counts: bool = False,
) -> tuple[Options, list[str]]:
    """The tables' translations of every span of `text`, and the target words that they use.

    `with_counts` adds two scores: 1 / count of the source phrase, and of the pair.
    """
    spans = _spans(text, max_length)
    sources = spans.select("source").unique(maintain_order=True).with_row_index("number")
    sieve = Sieve(sources["source"].to_list())
    files = [(table, features, "score")]
    files += [(reordering, ORIENTATIONS, "orientation")] if reordering else []
    rows, *others = imap(lambda file: _read_rows(sieve, sources, *file), files, threads)
    for orientations in others:
        orientations = orientations.select("pair", "orientation").unique("pair", keep="last")
        rows = rows.join(orientations, "pair", "left", maintain_order="left")
    rows = rows.sort("number", maintain_order=True)
    groups = rows.group_by("number", maintain_order=True).agg(pl.first("source"), pl.len())
    edges = spans.join(groups.with_row_index("group"), "source", maintain_order="left")
    targets = split_each(rows["target"])
    starts = ragged.starts_of(groups["len"].to_numpy())
    scores = _logs(rows, "score", features)
    if with_counts:
        counts = rows["text"].str.split(_BAR).list.get(4).str.extract_all(r"\S+").list.slice(1, 2)
        scores = np.column_stack([scores, 1 / counts.cast(pl.Array(pl.Float32, 2)).to_numpy()])
    phrases = plain_phrases(starts, targets, scores)
    phrases.reordering[:] = _logs(rows, "orientation", ORIENTATIONS)
    columns = (edges[name].to_numpy().astype(np.int64) for name in ("position", "length", "group"))
    return Options(next(columns), next(columns), next(columns), phrases), targets.vocabulary


def _spans(text: Sentences, max_length: int) -> pl.DataFrame:
    positions, lengths = ragged.spans_between(text.starts, max_length)
    source = spell(pl.Series(text.vocabulary), text.tokens, positions, lengths)
    return pl.DataFrame({"position": positions, "length": lengths, "source": source})


def _read_rows(
    sieve: Sieve, sources: pl.DataFrame, path: Path, width: int, name: str
) -> pl.DataFrame:
    """Those whose `source` is wanted, with `target`, a hash of the `pair`, and the probabilities."""
    lines = all_lines(decode_blocks(sieve(read_chunks(path)), str(path)))
    refuse(lines, ~pl.col("text").str.contains(f" {_BAR} ", literal=True), path, "no ' ||| '")
    fields = lines["text"].str.splitn(f" {_BAR}", 4).struct.unnest()
    rows = lines.with_columns(
        fields[:, 2].str.extract_all(r"\S+").cast(pl.List(pl.Float64), strict=False).alias(name),
        source=fields[:, 0],
        target=fields[:, 1].str.strip_chars(),
    ).join(sources, "source", maintain_order="left")
    numbers = pl.col(name).list
    bad = (
        (numbers.len() != width) | (numbers.drop_nulls().list.len() != width) | (numbers.min() < 0)
    )
    refuse(rows, bad, path, f"expected {width} probabilities in the third field")
    words = pl.col("target").str.replace_all(r"\|\S*", "")  # without any further factors
    return rows.with_columns(pair=pl.struct("number", words).hash())


def _logs(rows: pl.DataFrame, name: str, width: int) -> Array:
    """float32 [rows, width]; zero for rows that have no such scores."""
    if name not in rows.columns:
        return np.zeros((len(rows), width), np.float32)
    values = rows[name].fill_null([1.0] * width).list.to_array(width).to_numpy()
    return np.log(np.maximum(values, np.exp(_FLOOR))).astype(np.float32, order="C")
