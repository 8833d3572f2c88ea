"""Small and capital letters, by each language's own rules, as Unicode's SpecialCasing gives them."""

import unicodedata
from functools import cache

from lexmt import languages

# In a token, this is the capital of the dotless ı, so that folding needs no language. The second
# character is the combining grapheme joiner, which is invisible.
DOTLESS_I = "I\u034f"


@cache
def has_dotless_i(language: str) -> bool:
    return languages.base(language) in ("tr", "az", "crh", "gag")


def lower(token: str) -> str:
    if token.isascii():
        return token.lower()
    return token.replace(DOTLESS_I, "ı").lower().replace("i\u0307", "i")  # as Python folds İ


def caseless(token: str) -> str:
    """A key under which a word is the same in every language's capitals: ID, id and ıd."""
    return lower(token).replace("ı", "i")


def upper(word: str, language: str) -> str:
    if has_dotless_i(language):
        return word.replace("i", "İ").upper()
    if languages.base(language) == "el":  # whose words lose their accents in capitals
        bare = unicodedata.normalize("NFD", word).replace("\u0301", "")
        return unicodedata.normalize("NFC", bare.upper())
    return word.upper()


def capitalise(word: str, language: str) -> str:
    """The word with a capital as its first letter."""
    at = next((at for at, letter in enumerate(word) if letter.isalpha()), 0)
    if word.startswith("ij", at) and languages.base(language) == "nl":
        return f"{word[:at]}IJ{word[at + 2 :]}"
    capital = "İ" if word[at] == "i" and has_dotless_i(language) else word[at].title()
    return word[:at] + capital + word[at + 1 :]
