"""Large line-based files as polars tables, and word ids as polars text."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from lexmt.arrays import Array
from lexmt.arrays.sentences import Sentences
from lexmt.errors import InputError


def numbered_lines(blocks: Iterable[str]) -> Iterator[pl.DataFrame]:
    """Of blocks of whole lines, those that are not blank, with the columns `line` and `text`."""
    first = 1
    for block in blocks:
        text = pl.Series("text", [block]).str.split("\n").explode(empty_as_null=True)
        lines = text.to_frame().with_row_index("line", first)
        first += len(lines) - 1
        yield lines.filter(pl.col("text").str.contains(r"\S"))


def all_lines(blocks: Iterable[str]) -> pl.DataFrame:
    empty = pl.DataFrame(schema={"line": pl.UInt32, "text": pl.String})
    return pl.concat([empty, *numbered_lines(blocks)])


def refuse(rows: pl.DataFrame, bad: pl.Expr, path: Path, problem: str) -> None:
    """Stop at the first of the numbered rows for which `bad` is true or null."""
    found = rows.filter(bad.fill_null(True))
    if len(found):
        raise InputError(f"{path}, line {found['line'][0]}: {problem}: {found['text'][0][:80]!r}")


def spell(
    vocabulary: pl.Series, tokens: Array, firsts: Array, lengths: Array, joint: str = " "
) -> pl.Series:
    """The spans of `tokens` as text, with `joint` between words."""
    columns = {}
    for offset in range(max(1, lengths.max(initial=0))):
        words = pl.Series(tokens[np.minimum(firsts + offset, len(tokens) - 1)])
        columns[str(offset)] = vocabulary.gather(words.set(pl.Series(lengths <= offset), None))
    joined = pl.concat_str(pl.all(), separator=joint, ignore_nulls=True)
    return pl.DataFrame(columns).select(joined).to_series()


def to_bytes(rows: pl.DataFrame, separator: str) -> bytes:
    """The rows as lines, with nothing quoted."""
    return rows.write_csv(separator=separator, include_header=False, quote_style="never").encode()


def join_words(text: Sentences) -> pl.Series:
    """Each sentence as a string, with a space between words."""
    spaced = pl.Series(["\n", *(f" {word}" for word in text.vocabulary[1:])]).gather(
        text.tokens[1:]
    )
    lines = spaced.str.join("").str.split("\n").explode(empty_as_null=True)
    return lines.head(text.size).str.strip_prefix(" ")


def numbered(texts: pl.Series) -> tuple[pl.Series, Array]:
    """The distinct texts in order of appearance, and int32 [texts]: each one's place among them."""
    places = texts.hash().to_frame("key").with_row_index()  # 64 bits tell billions of texts apart
    first = places.select(pl.col("index").first().over("key")).to_series().to_numpy()
    is_first = first == np.arange(len(first))
    return texts.filter(is_first), (np.cumsum(is_first, dtype=np.int32) - 1)[first]
