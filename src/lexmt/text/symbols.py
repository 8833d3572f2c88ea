"""The words that the engine sees in place of protected spans.

There is one symbol for each kind of span, so what the engine learns of `%s` holds for `{count}`
too. A protected token is its symbol followed by its text, as in `⟦tag⟧<b>`. It has to carry its
kind, since only the rest of the line tells whether `**` is markup.
"""

from typing import NamedTuple

# A tag is any markup that no word may cross, so a line break is one too.
TAG, PLACEHOLDER, LITERAL = SYMBOLS = ("⟦tag⟧", "⟦placeholder⟧", "⟦literal⟧")


class Span(NamedTuple):
    start: int
    stop: int
    symbol: str


def symbol_of(token: str) -> str | None:
    """The symbol that stands for a token, if the token is protected."""
    return token[: token.index("⟧") + 1] if token.startswith(SYMBOLS) else None


def without_overlaps(spans: list[Span]) -> list[Span]:
    """The spans in order. Of two that overlap, the one that starts first stays, or the longer."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.stop)):
        if not kept or kept[-1].stop <= span.start:
            kept.append(span)
    return kept
