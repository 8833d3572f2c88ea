"""wordfreq's lists of words, under its own codes for languages."""

import re
from functools import cache

lazy import wordfreq
lazy from wordfreq.transliterate import SR_LATN_TABLE

from lexmt import languages

_SERBIAN = "љњџабвгдђежзијклмнопрстћуфхцчш"  # those of two Latin letters come first


@cache
def word_frequencies(language: str, size: str = "best") -> dict[str, float]:
    """They are empty if wordfreq lacks the language, or has it only in another script."""
    codes = languages.closest(language, wordfreq.available_languages(size))
    if codes == ["sh"] and languages.script(language) == "Cyrl":
        return _in_cyrillic(wordfreq.get_frequency_dict("sh", size))
    if codes and languages.script(codes[0]) == languages.script(language):
        return wordfreq.get_frequency_dict(codes[0], size)
    return {}


def _in_cyrillic(listed: dict[str, float]) -> dict[str, float]:
    letters = {letter.translate(SR_LATN_TABLE): letter for letter in _SERBIAN}
    latin = re.compile("|".join(letters))
    return {latin.sub(lambda m: letters[m[0]], word): share for word, share in listed.items()}
