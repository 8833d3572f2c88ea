"""Reading a model in the ARPA text format."""

from pathlib import Path

import numpy as np
import polars as pl

from lexmt.arrays import Array, ragged
from lexmt.arrays.jit import kernel
from lexmt.arrays.sentences import BOUNDARY, RESERVED, UNKNOWN
from lexmt.engine.lm.model import ARPA_RESERVED, NO_CONTEXT, NODE, LanguageModel, longest_match
from lexmt.errors import InputError
from lexmt.io.files import read_blocks
from lexmt.io.tables import all_lines, refuse

_NEVER = -100.0  # log10 probability of <unk> in a model that lacks it, as kenlm has it


def read_arpa(path: Path) -> LanguageModel:
    sections = _read_sections(path)
    unigrams = sections[0].rename({"word1": "words"})
    named = unigrams.filter(~pl.col("words").is_in(["<s>", *ARPA_RESERVED]))["words"]
    vocabulary = pl.concat([pl.Series("words", ARPA_RESERVED), named.unique(maintain_order=True)])
    levels = np.cumsum([0, len(vocabulary), *map(len, sections[1:])])
    nodes = np.zeros(levels[-1] + 1, NODE)
    _fill_unigrams(nodes[: levels[1]], unigrams, vocabulary)
    keys: list[Array] = []  # for each length from 2: parent and word of its nodes, sorted
    for length, section in enumerate(sections[1:], 2):
        key = _keys(section, length, vocabulary, keys, levels, path)
        order = np.argsort(key, kind="stable")
        keys.append(key[order])
        level = nodes[levels[length - 1] : levels[length]]
        level["word"] = keys[-1] & 0xFFFFFFFF
        for column in ("probability", "backoff"):
            level[column] = section[column].to_numpy()[order]
    parents = np.concatenate([np.empty(0, np.int64), *keys]) >> 32
    nodes["children"] = levels[1] + ragged.starts_of(np.bincount(parents, minlength=levels[-1]))
    _link_suffixes(nodes)
    return LanguageModel(nodes, levels, [*RESERVED, *named.unique(maintain_order=True)])


def _read_sections(path: Path) -> list[pl.DataFrame]:
    """For each order: line, text, probability, word1 and so on, and backoff."""
    lines = all_lines(read_blocks(path))
    marks = lines["text"].str.contains(r"^\\(\d+-grams:|end\\)\s*$").arg_true().to_list()
    if len(marks) < 2 or not lines["text"][marks[-1]].startswith("\\end"):
        raise InputError(f"{path}: not a whole ARPA file, from \\1-grams: to \\end\\.")
    sections = []
    for length, (start, stop) in enumerate(zip(marks, marks[1:], strict=False), 1):
        section = _parsed(lines[start + 1 : stop], length)
        bad = (pl.col("probability") + pl.col("backoff")).is_nan() | pl.col(
            f"word{length}"
        ).is_null()
        refuse(section, bad, path, f"not a {length}-gram with its probability")
        sections.append(section)
    return sections


def _parsed(lines: pl.DataFrame, length: int) -> pl.DataFrame:
    text = lines["text"].str.replace_all("\t", " ", literal=True).str.strip_chars(" ")
    if text.str.contains("  ", literal=True).any():
        text = text.str.replace_all(" +", " ")
    names = ["probability", *(f"word{n}" for n in range(1, length + 1)), "backoff"]
    fields = text.str.split_exact(" ", length + 1).struct.rename_fields(names).struct.unnest()
    numbers = pl.col("probability", "backoff").fill_null("0").cast(pl.Float32, strict=False)
    return lines.with_columns(fields.with_columns(numbers))


def _fill_unigrams(nodes: Array, unigrams: pl.DataFrame, vocabulary: pl.Series) -> None:
    nodes["word"], nodes["suffix"] = np.arange(len(nodes)), NO_CONTEXT
    nodes["probability"][[BOUNDARY, UNKNOWN]] = _NEVER
    for column, other_half in (("probability", "<s>"), ("backoff", "</s>")):
        rows = unigrams.filter(pl.col("words") != other_half)
        nodes[column][_ids(rows["words"], vocabulary)] = rows[column].to_numpy()


def _ids(words: pl.Series, vocabulary: pl.Series) -> Array:
    """int64, with -1 for a word that is not there."""
    known = pl.Enum(pl.concat([vocabulary, pl.Series("words", ["<s>"])]))
    ids = words.cast(known, strict=False).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
    return np.where(ids == len(vocabulary), BOUNDARY, ids)


def _keys(
    section: pl.DataFrame,
    length: int,
    vocabulary: pl.Series,
    keys: list[Array],
    levels: Array,
    path: Path,
) -> Array:
    """int64 [n-grams]: each one's parent node in the high half, and last word in the low."""
    words = np.stack([_ids(section[f"word{n + 1}"], vocabulary) for n in range(length)], axis=1)
    parent, known = words[:, 0], (words >= 0).all(axis=1)
    for offset, level in enumerate(keys, 1):
        wanted = parent << 32 | words[:, offset]
        at = np.searchsorted(level, wanted)
        known &= np.append(level, -1)[at] == wanted
        parent = levels[offset] + at
    refuse(
        section,
        pl.lit(pl.Series(np.asarray(~known))),
        path,
        "its words or context are not in the model",
    )
    return parent << 32 | words[:, -1]


@kernel
def _link_suffixes(nodes: Array) -> None:
    """A pruned model may lack an n-gram's suffix; the longest that it has serves as well."""
    for parent in range(len(nodes) - 1):
        for node in range(nodes[parent].children, nodes[parent + 1].children):
            nodes[node].suffix = longest_match(nodes, nodes[parent].suffix, nodes[node].word)[1]
