"""Tokenised text as Moses' file formats hold it."""

import re
from pathlib import Path

from lexmt.arrays.sentences import Sentences
from lexmt.arrays.splitting import split_text
from lexmt.io.files import read_blocks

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


def read_sentences(path: Path | None) -> Sentences:
    text = split_text(read_blocks(path))
    return text._replace(vocabulary=list(map(escape, text.vocabulary)))
