"""Spans that must come out exactly as they went in: tags, placeholders, addresses, identifiers.

The engine sees one symbol for each kind, so what it learns of `%s` holds for `{count}` too.
"""

import re

TAG, PLACEHOLDER, LITERAL = SYMBOLS = ("⟦tag⟧", "⟦placeholder⟧", "⟦literal⟧")

_UNSPACED = r"\u0e00-\u0eff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef"  # these end a span
_WORD = rf"[^\W{_UNSPACED}]"
_IN_URL = rf"[^\s<>\"“”„«»‘’(){_UNSPACED}]"
_ATTRIBUTE = r"""[\w:.@%{}()-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?"""
_PRINTF = r"%(?:\d+\$|\([\w.]+\))?[-+#0']?(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|z)?"
_KINDS = {
    TAG: [
        rf"</?(?:[A-Za-z][\w:.-]*|\d+)(?:\s+{_ATTRIBUTE}){{0,50}}\s*/?>",
        r"<!--.{0,1000}?-->",
    ],
    PLACEHOLDER: [
        r"(?<!\d)%[A-Z][A-Z_]+%?",
        rf"{_PRINTF}[sd@]",
        rf"(?<!\d){_PRINTF}[A-Za-z]",
        r"%%|%\d+",
        r"\{\{[^{}]{0,200}\}\}|\{%.{0,200}?%\}",
        r"[$%#]?\{[\w.\[\]!:,<>^#+%=*$-]*\}",
        r"\$\(\w+\)|(?<!\w)\$[A-Za-z_][A-Za-z0-9_]*",
    ],
    LITERAL: [
        rf"(?<![A-Za-z])(?:[a-zA-Z]{{2,10}}://|www\.|mailto:)(?:{_IN_URL}|\({_IN_URL}*\))+(?<![.,;:!?'\]])",
        r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
        rf"(?<!{_WORD})(?:{_WORD}+\.){{0,8}}(?={_WORD}*?(?:_[^\W_{_UNSPACED}]|[^\W_]_)){_WORD}+(?:\.[a-z_]{_WORD}*)*",
        rf"(?<!{_WORD})[a-z]{{2,}}[A-Z][a-z][A-Za-z0-9]*(?!{_WORD})",
        r"&(?:[a-zA-Z][a-zA-Z0-9]{1,30}|#\d{1,7}|#x[0-9a-fA-F]{1,6});",
        r"\\n(?![a-z])",
    ],
}
_SPAN = re.compile("|".join(f"({'|'.join(patterns)})" for patterns in _KINDS.values()))
_HINT = re.compile(r"[<%{$_@&\\]|://|www\.|[a-z][A-Z]")  # every span has one; few lines do
_NAMED = re.compile(r"%\(|%\d+(?:\$|$)|%[A-Z]{2}|[$#%]?\{+\s*\w|\$")


def find_spans(line: str) -> list[re.Match[str]]:
    return list(_SPAN.finditer(line)) if _HINT.search(line) else []


def symbol_of(token: str) -> str | None:
    """The symbol that stands for a protected token."""
    if token.isalpha() and token.islower():
        return None
    match = _HINT.search(token) and _SPAN.fullmatch(token)
    return SYMBOLS[match.lastindex - 1] if match and match.lastindex else None


def is_positional(token: str) -> bool:
    """Whether it is a placeholder that gets its value by its place among the others."""
    return symbol_of(token) == PLACEHOLDER and not _NAMED.match(token)
