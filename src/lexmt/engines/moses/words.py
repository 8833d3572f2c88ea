"""The engine's words as Moses can take them."""

import re
from collections.abc import Iterable, Iterator

from lexmt.arrays.sentences import RESERVED, Sentences

_ENTITIES = {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;", "[": "&#91;", "]": "&#93;"}
_ESCAPES = str.maketrans(_ENTITIES | {" ": "_"})  # only a joined expression has spaces
_CHARACTERS = {entity: character for character, entity in _ENTITIES.items()}
_ENTITY = re.compile("|".join(_CHARACTERS))


def escaped(vocabulary: Iterable[str]) -> list[str]:
    return [word if word in RESERVED else word.translate(_ESCAPES) for word in vocabulary]


def unescaped(word: str) -> str:
    return _ENTITY.sub(lambda match: _CHARACTERS[match[0]], word)


def lines_of(text: Sentences) -> Iterator[str]:
    return map(" ".join, text._replace(vocabulary=escaped(text.vocabulary)).words())
