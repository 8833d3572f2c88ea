"""Text for a terminal."""

import re
import textwrap

WIDTH = 80
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """With its control characters spelt out, so that a user's text cannot command the terminal."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def wrapped(
    text: str, first: str = "", later: str = "", width: int = WIDTH, split: bool = False
) -> list[str]:
    """`first` and `later` go before its lines. A longer word, such as a path, stays whole unless `split`."""
    return textwrap.wrap(
        printable(text),
        width,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=split,
        break_on_hyphens=False,
    )
