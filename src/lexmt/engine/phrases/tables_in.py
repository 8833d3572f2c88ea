"""Reading Moses' phrase table and reordering table."""

from pathlib import Path

import numpy as np
import polars as pl

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, Sentences, encode
from lexmt.arrays.threads import imap
from lexmt.engine.phrases.pairs import ORIENTATIONS, Options, plain_phrases
from lexmt.engine.phrases.sieve import Sieve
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
    with_counts: bool = False,
) -> tuple[Options, list[str]]:
    """The tables' translations of every span of `text`, and the target words that they use.

    `with_counts` adds two scores: 1 / count of the source phrase, and of the pair.
    """
    spans = _spans(text, max_length)
    sources = spans.select("source").unique()
    files = [(table, features, "score")]
    files += [(reordering, ORIENTATIONS, "orientation")] if reordering else []
    rows, *others = imap(lambda file: _read_rows(sources, *file), files, len(files))
    for orientations in others:
        orientations = orientations.drop("text").unique(["source", "target"], keep="last")
        rows = rows.join(orientations, ["source", "target"], "left", maintain_order="left")
    rows = rows.sort("source", maintain_order=True)
    groups = rows.group_by("source", maintain_order=True).len().with_row_index("group")
    edges = spans.join(groups, "source", maintain_order="left")
    targets = encode(target.split() for target in rows["target"])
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
    room = text.starts[1:][ragged.row_of(text.starts)] - np.arange(text.starts[-1])
    room = np.minimum(room, max_length) * (text.tokens[:-1] != BOUNDARY)
    positions = np.repeat(np.arange(len(room)), room)
    lengths = ragged.expand(np.ones_like(room), room)
    source = spell(pl.Series(text.vocabulary), text.tokens, positions, lengths)
    return pl.DataFrame({"position": positions, "length": lengths, "source": source})


def _read_rows(sources: pl.DataFrame, path: Path, width: int, name: str) -> pl.DataFrame:
    """source, target, and a list of `width` probabilities, of the rows whose source is wanted."""
    chunks = Sieve(sources["source"].to_list())(read_chunks(path))
    lines = all_lines(decode_blocks(chunks, str(path)))
    refuse(lines, ~pl.col("text").str.contains(f" {_BAR} ", literal=True), path, "no ' ||| '")
    source = pl.col("text").str.splitn(f" {_BAR} ", 2).struct[0]
    kept = lines.with_columns(source=source).join(sources, "source", "semi", maintain_order="left")
    fields = pl.col("text").str.splitn(_BAR, 4).struct
    numbers = fields[2].str.extract_all(r"\S+").cast(pl.List(pl.Float64), strict=False)
    rows = kept.with_columns(numbers.alias(name), target=fields[1].str.strip_chars())
    bad = (pl.col(name).list.drop_nulls().list.len() != width) | (pl.col(name).list.min() < 0)
    refuse(rows, bad, path, f"expected {width} probabilities in the third field")
    return rows.select("text", "source", "target", name)


def _logs(rows: pl.DataFrame, name: str, width: int) -> Array:
    """float32 [rows, width]; zero for rows that have no such scores."""
    if name not in rows.columns:
        return np.zeros((len(rows), width), np.float32)
    values = rows[name].fill_null([1.0] * width).list.to_array(width).to_numpy()
    return np.log(np.maximum(values, np.exp(_FLOOR))).astype(np.float32, order="C")
