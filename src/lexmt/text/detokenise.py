"""Tokens to a line: where spaces go, by the Unicode class of the punctuation."""

import unicodedata
from collections.abc import Sequence

import regex

from lexmt import languages
from lexmt.text import arabic

_CLOSING = regex.compile(r"[,.;:!?%‰…،؛؟।\p{Pe}\p{Pf}]+")
_OPENING = regex.compile(r"[¿¡#\p{Ps}\p{Pi}]+")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
    r"\u3000-\u303f\u30fb\u30fc\uff00-\uff65]"
)
_CLOSES = {
    '"': '"”',
    "'": "'",
    "`": "`",
    "„": '“”"',
    "‚": "‘’",
    "“": '”"',
    "‘": "’",
    "«": "»",
    "»": "«",
}
_FRENCH_SPACED = set(";:!?%«»")


def detokenise(tokens: Sequence[str], language: str, spaces: dict[int, bool] | None = None) -> str:
    """`spaces` settles, for some tokens by index, whether a space comes before them."""
    spaces, unspaced = spaces or {}, not languages.has_spaces(language)
    french, chinese = languages.base(language) == "fr", languages.is_chinese(language)
    tokens, clitics = arabic.attach(tokens)
    spaces = spaces | dict.fromkeys(clitics, False)
    quotes: list[str] = []  # those that are open
    parts, attached = [], True
    for index, token in enumerate(tokens):
        previous = tokens[index - 1] if index else ""
        left, right = (False, False) if token.isalnum() else _sides(tokens, index, quotes)
        if token == '"' and chinese:  # whose text has no straight quotes
            token = "”" if left else "“"
        if french and token in _FRENCH_SPACED:
            left = right = False
        if unspaced and (_UNSPACED.match(token[0]) or _UNSPACED.match(previous[-1:])):
            left = True
        space = index > 0 and spaces.get(index, not (attached or left))
        parts.append(f" {token}" if space else token)
        attached = right
    return "".join(parts)


def _sides(tokens: Sequence[str], index: int, quotes: list[str]) -> tuple[bool, bool]:
    """Whether a token that is not a plain word attaches to the left, and to the right."""
    token = tokens[index]
    previous = tokens[index - 1] if index else ""
    following = tokens[index + 1] if index + 1 < len(tokens) else ""
    if quotes and token in set(_CLOSES[quotes[-1]]):
        quotes.pop()
        return True, False
    if token in _CLOSES:
        if (
            not following
            or _CLOSING.fullmatch(following)
            or (token == "'" and previous.endswith("s"))
        ):
            return True, False
        if token == "'" and token not in tokens[index + 1 : index + 50]:
            return True, True  # an apostrophe, since nothing closes it
        quotes.append(token)
        return False, True
    if token in ("/", "\\"):
        return True, True
    if token == ":" and previous[-1:].isdigit() and following[:1].isdigit():
        return True, True
    if len(token) > 1 and token.strip("'").isalpha():  # English 's, French l'
        return token[0] == "'", token[-1] == "'"
    currency = unicodedata.category(token[-1]) == "Sc" and following[:1].isdigit()
    return bool(_CLOSING.fullmatch(token)), currency or bool(_OPENING.fullmatch(token))
