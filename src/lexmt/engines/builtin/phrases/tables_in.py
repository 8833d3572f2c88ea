"""Reading Moses' phrase table and reordering table."""

from itertools import chain
from pathlib import Path

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.hashing import find_all, table_of
from lexmt.arrays.sentences import Sentences
from lexmt.arrays.spelling import hash_phrases
from lexmt.arrays.splitting import split_text
from lexmt.arrays.threads import imap
from lexmt.engines.builtin.phrases.pairs import ORIENTATIONS, Options, plain_phrases
from lexmt.engines.builtin.phrases.rows import Rows, parse_rows
from lexmt.engines.builtin.phrases.sieve import Sieve
from lexmt.io.files import decode_blocks, read_chunks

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
    positions, lengths = ragged.spans_between(text.starts, max_length)
    words = text.tokens[ragged.expand(positions, lengths)]
    keys = hash_phrases(text.vocabulary, words, ragged.starts_of(lengths))
    sieve, sources = Sieve(keys), table_of(keys, np.arange(len(keys)))  # to a phrase's first span
    files = [(table, features, with_counts)]
    files += [(reordering, ORIENTATIONS, False)] if reordering else []
    rows, *others = imap(lambda file: _read_rows(sieve, sources, *file), files, threads)
    order = np.argsort(rows.sources, kind="stable")
    targets = split_text(iter([rows.targets])).take(order)
    numbers, starts = (
        rows.numbers[order],
        ragged.starts_of(np.bincount(rows.sources, None, len(keys))),
    )
    scores = np.column_stack([_logs(numbers[:, :features]), 1 / numbers[:, features:]])
    phrases = plain_phrases(np.unique(starts), targets, scores)
    for turns in others:  # of two rows for one pair, the last counts
        at = find_all(
            table_of(turns.pairs[::-1], np.arange(len(turns.pairs))[::-1]), rows.pairs[order]
        )
        phrases.reordering[at >= 0] = _logs(turns.numbers[at[at >= 0]])
    spans, is_found = find_all(sources, keys), np.diff(starts) > 0
    groups = ragged.starts_of(is_found)[spans]
    return Options(positions, lengths, groups, phrases).keep(is_found[spans]), targets.vocabulary


def _read_rows(sieve: Sieve, sources: Array, path: Path, width: int, with_counts: bool) -> Rows:
    parts, line = [], 1
    for block in chain([""], decode_blocks(sieve(read_chunks(path)), str(path))):
        parts.append(parse_rows(block, line, sources, width, with_counts, path))
        line += block.count("\n")
    found, pairs, numbers, targets = zip(*parts, strict=True)
    return Rows(
        np.concatenate(found), np.concatenate(pairs), np.concatenate(numbers), "".join(targets)
    )


def _logs(probabilities: Array) -> Array:
    return np.log(np.maximum(probabilities, np.exp(_FLOOR)))
