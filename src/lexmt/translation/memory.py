"""A translation memory: the usual translation of each line of the training data."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged


class Match(NamedTuple):
    text: str
    pairs: int  # of the training data that translate the line so
    share: float  # of all those that have the line


class Memory(NamedTuple):
    keys: Array  # uint64 [lines], in order: a hash of each source
    starts: Array  # int64 [lines + 1], into `texts`
    texts: Array  # uint8: the translations as UTF-8
    counts: (
        Array  # int32 [lines, 2]: the pairs that have that translation, and that have the source
    )

    @classmethod
    def of(cls, sources: Sequence[str], targets: Sequence[str]) -> Memory:
        """Of translations that are equally frequent, it keeps the first."""
        pairs = np.column_stack([_hashes(sources), _hashes(targets)])
        distinct, rows, counts = np.unique(pairs, axis=0, return_index=True, return_counts=True)
        order = np.lexsort((rows, -counts, distinct[:, 0]))
        keys, totals = np.unique(pairs[:, 0], return_counts=True)
        best = order[np.searchsorted(distinct[:, 0], keys)]
        texts = [targets[row].encode() for row in rows[best].tolist()]
        starts = ragged.starts_of(np.fromiter(map(len, texts), np.int64))
        table = np.column_stack([counts[best], totals]).astype(np.int32)
        return cls(keys, starts, np.frombuffer(b"".join(texts), np.uint8), table)

    def look_up(self, line: str) -> Match | None:
        """The line as it is, or else without the spaces at its ends, which the translation then gets."""
        if (match := self._exactly(line)) or not (core := line.strip()) or core == line:
            return match
        before, _, after = line.partition(core)
        match = self._exactly(core)
        return match and match._replace(text=before + match.text + after)

    def _exactly(self, line: str) -> Match | None:
        (key,) = _hashes([line])
        at = int(np.searchsorted(self.keys, key))
        if at == len(self.keys) or self.keys[at] != key:
            return None
        text = self.texts[self.starts[at] : self.starts[at + 1]].tobytes().decode()
        pairs, total = self.counts[at].tolist()
        return Match(text, pairs, round(pairs / total, 4))


def _hashes(lines: Iterable[str]) -> Array:
    encoded = (unicodedata.normalize("NFC", line).encode(errors="replace") for line in lines)
    digests = (hashlib.blake2s(line, digest_size=8).digest() for line in encoded)
    return np.frombuffer(b"".join(digests), "<u8")
