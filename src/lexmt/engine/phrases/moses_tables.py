"""Moses' phrase table and reordering table, as text."""

from pathlib import Path

import numpy as np
import polars as pl
from isal import igzip

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import kernel
from lexmt.arrays.sentences import BOUNDARY, Sentences, encode
from lexmt.arrays.threads import imap
from lexmt.engine.align.links import Bitext, Links
from lexmt.engine.phrases.corpus import AlignedCorpus, Side, index_corpus
from lexmt.engine.phrases.extract import all_runs, batches, extract
from lexmt.engine.phrases.pairs import ORIENTATIONS, Options, plain_phrases
from lexmt.io.files import staged
from lexmt.io.tables import numbered_lines, refuse, spell, to_bytes
from lexmt.progress import track

NAMES = ("phrase-table.gz", "reordering-table.gz")
_BAR = "|||"
_FLOOR = -100.0  # of a log score, as in Moses


def write_tables(bitext: Bitext, links: Links, max_length: int, folder: Path, threads: int) -> None:
    """Write both tables in full, with the same pairs in the same order."""
    corpus = index_corpus(bitext, links, max_length, threads)
    vocabularies = [pl.Series(side.vocabulary) for side in bitext]
    pieces = list(batches(all_runs(corpus, 1, threads)))
    members = imap(lambda runs: _compressed_rows(corpus, vocabularies, runs), pieces, threads)
    with (
        staged(folder / NAMES[0]) as first,
        staged(folder / NAMES[1]) as second,
        first.open("wb") as phrase_table,
        second.open("wb") as reordering_table,
    ):
        for phrases, reordering in track(members, "extracting", len(pieces)):
            phrase_table.write(phrases)
            reordering_table.write(reordering)


def _compressed_rows(corpus: AlignedCorpus, words: list[pl.Series], runs: Array) -> list[bytes]:
    """One gzip member for each table."""
    found = extract(corpus, runs)
    pairs, rows = found.pairs, ragged.row_of(found.groups)
    source = spell(words[0], corpus.source.tokens, corpus.suffixes[runs[:, 0]], runs[:, 2])
    target = spell(words[1], corpus.target.tokens, pairs["target"], pairs["length"])
    links = _inner_links(corpus, pairs)
    bar = pl.repeat(_BAR, len(pairs), eager=True)
    head = [source.gather(rows), bar, target, bar]
    tables = [
        [*head, *found.probabilities().T, bar, links, bar, *found.counts.T, bar, bar],
        [*head, *found.reordering().T],
    ]
    frames = [pl.DataFrame({str(n): column for n, column in enumerate(table)}) for table in tables]
    return [igzip.compress(to_bytes(frame, " "), compresslevel=1, mtime=0) for frame in frames]


def _inner_links(corpus: AlignedCorpus, pairs: Array) -> pl.Series:
    starts, limit = corpus.target.link_starts, corpus.max_length
    sizes = starts[pairs["target"] + pairs["length"]] - starts[pairs["target"]]
    codes = np.empty(sizes.sum(), np.int32)
    _link_codes(corpus.target, pairs, limit, codes)
    names = pl.Series([f"{i}-{j}" for i in range(limit) for j in range(limit)])
    return spell(names, codes, ragged.starts_of(sizes)[:-1], sizes)


@kernel
def _link_codes(target: Side, pairs: Array, limit: int, codes: Array) -> None:
    count = 0
    for pair in pairs:
        for j in range(pair["length"]):
            at = pair["target"] + j
            for link in range(target.link_starts[at], target.link_starts[at + 1]):
                codes[count] = (target.links[link] - pair["source"]) * limit + j
                count += 1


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
    files = [
        (table, features, "score"),
    ]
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
    kept = [pl.DataFrame(schema={"line": pl.UInt32, "text": pl.String, "source": pl.String})]
    for lines in numbered_lines(path):
        refuse(lines, ~pl.col("text").str.contains(f" {_BAR} ", literal=True), path, "no ' ||| '")
        source = pl.col("text").str.splitn(f" {_BAR} ", 2).struct[0]
        kept.append(
            lines.with_columns(source=source).join(sources, "source", "semi", maintain_order="left")
        )
    fields = pl.col("text").str.splitn(_BAR, 4).struct
    numbers = fields[2].str.extract_all(r"\S+").cast(pl.List(pl.Float64), strict=False)
    rows = pl.concat(kept).with_columns(numbers.alias(name), target=fields[1].str.strip_chars())
    bad = (pl.col(name).list.drop_nulls().list.len() != width) | (pl.col(name).list.min() < 0)
    refuse(rows, bad, path, f"expected {width} probabilities in the third field")
    return rows.select("text", "source", "target", name)


def _logs(rows: pl.DataFrame, name: str, width: int) -> Array:
    """float32 [rows, width]; zero for rows that have no such scores."""
    if name not in rows.columns:
        return np.zeros((len(rows), width), np.float32)
    values = rows[name].fill_null([1.0] * width).list.to_array(width).to_numpy()
    return np.log(np.maximum(values, np.exp(_FLOOR))).astype(np.float32, order="C")
