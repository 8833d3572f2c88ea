"""Tokenised text as Moses' file formats hold it."""

import re
from collections.abc import Iterable
from pathlib import Path

from lexmt.arrays.sentences import Sentences, encode
from lexmt.io.files import read_lines

# Bars separate fields, and three words are the language model's own. These escapes are in
# hexadecimal and Moses' are not, so text that is already escaped for Moses passes unchanged.
_SPECIAL = re.compile(r"\||&(?=#x(?:7c|26|3c);)|(?<!\S)<(?=(?:/?s|unk)>(?!\S))")
_ESCAPED = re.compile(r"&#x(7c|26|3c);")


def escape(text: str) -> str:
    if "|" not in text and "<" not in text and "&#x" not in text:
        return text
    return _SPECIAL.sub(lambda match: f"&#x{ord(match[0]):x};", text)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)


def parse_sentences(lines: Iterable[str]) -> Sentences:
    return encode(escape(line).split() for line in lines)


def read_sentences(path: Path | None) -> Sentences:
    return parse_sentences(read_lines(path))
