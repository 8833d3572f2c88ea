"""Translations among a dictionary's glosses and definitions."""

import re
from collections.abc import Iterator

from lexmt import languages

_GLOSS_WORDS = 3  # a longer gloss is a definition


def short_glosses(text: str, language: str) -> Iterator[str]:
    """Those between commas and semicolons, without remarks in brackets, or an English verb's `to`."""
    for part in re.split("[,;،؛，；]", re.sub(r"\([^()]*\)", "", text)):
        gloss = part.strip(" .")
        gloss = gloss.removeprefix("to ") if languages.base(language) == "en" else gloss
        if 0 < len(gloss.split()) <= _GLOSS_WORDS:
            yield gloss
