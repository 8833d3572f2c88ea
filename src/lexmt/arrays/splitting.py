"""Tokenised text to word ids, without a Python string for each token."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.hashing import add_byte, empty_table, intern, mix, table_of
from lexmt.arrays.jit import kernel
from lexmt.arrays.sentences import BOUNDARY, RESERVED, Sentences, from_tokens
from lexmt.arrays.spelling import NEWLINE, SPACE, put

_LINES = 20_000  # that are split together
_OTHER_SPACES = [space for space in map(chr, range(128, 0x3001)) if space.isspace()]


def split_each(lines: Iterable[str]) -> Sentences:
    cleaned = (line.replace("\n", " ") for line in lines)
    batches = iter(lambda: list(islice(cleaned, _LINES)), [])
    return split_text("\n".join([*batch, ""]) for batch in batches)


def split_text(blocks: Iterator[str]) -> Sentences:
    """From blocks of whole lines: the words between spaces of any kind."""
    vocabulary, parts = list(RESERVED), [np.array([BOUNDARY], np.int32)]
    table = empty_table(0)
    for block in blocks:
        for space in (space for space in _OTHER_SPACES if space in block):
            block = block.replace(space, " ")
        text = np.frombuffer(bytearray(block.encode(errors="surrogatepass")), np.uint8)
        keys, spelt = np.empty(len(text), np.int64), np.empty(len(text), np.int32)
        count = _hash_words(text, keys, spelt)
        tokens, new = np.empty(count, np.int32), np.empty(len(text), np.uint8)
        done = 0
        while done < count:
            table = _roomy(table, len(vocabulary))
            rest = keys[done:count], spelt[done:], tokens[done:]
            numbered, size = _number_words(text, *rest, table, len(vocabulary), new)
            vocabulary += new[:size].tobytes().decode(errors="surrogatepass").split(" ")[:-1]
            done += numbered
        parts.append(tokens)
    return from_tokens(np.concatenate(parts), vocabulary)


def _roomy(table: Array, words: int) -> Array:
    if 4 * words <= len(table):
        return table
    used = table[table[:, 1] >= 0]
    return table_of(used[:, 0], used[:, 1], room=2 * words)


@kernel
def _hash_words(text: Array, keys: Array, firsts: Array) -> int:
    """The hash and first byte of each word and each line end. Returns their number."""
    count = first = key = 0
    for at in range(len(text)):
        if text[at] > SPACE:
            key = add_byte(key, text[at])
            continue
        if at > first:
            keys[count], firsts[count], count = mix(0, key), first, count + 1
        if text[at] == NEWLINE:
            firsts[count], count = at, count + 1
        first, key = at + 1, 0
    return count


@kernel
def _number_words(
    text: Array, keys: Array, firsts: Array, tokens: Array, table: Array, words: int, new: Array
) -> tuple[int, int]:
    """Until the table is half full. Returns the tokens done, and the bytes of the `new` words."""
    size = 0
    for token in range(len(keys)):
        if 2 * words >= len(table):
            return token, size
        at = firsts[token]
        if text[at] == NEWLINE:
            tokens[token] = BOUNDARY
            continue
        tokens[token] = intern(table, len(table), keys[token], words)
        if tokens[token] == words:
            while text[at] > SPACE:
                size, at = put(new, size, text[at]), at + 1
            size, words = put(new, size, SPACE), words + 1
    return len(keys), size
