"""Accelerators: the mark of a menu's key, as in `_Open`, `E&xit`, `~Print` and `打开(_O)`.

The mark is taken out before a line is tokenised, and one letter of the translation gets it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lexmt import languages
from lexmt.text.protect import line_spans
from lexmt.text.wordlists import word_frequencies

_MARK = re.compile(r"[_&~]")
_CHUNK = re.compile(r"\S*[_&~]\S*")
_MARKED_WORD = re.compile(
    r"(?:[(\[\"'“„«‘]|[^\W_]+[-/'’])*+([^\W\d_]*+)([_&~])([^\W\d_][^\W_]*+)"
    r"(?:[-/'’][^\W_]+)*+(?:\(s\))?(?!;)[.,:!?…)\]\"'”»’]*+"
)
_APPENDED = re.compile(r" ?[(（]([_&~])([A-Za-z0-9])[)）]")
_LABEL_WORDS = 10  # a longer line is no label
_LONGEST = 400  # characters of a line that can have an accelerator
_ENDINGS = ".:…。："  # an appended key comes before these


class Accelerator(NamedTuple):
    mark: str
    key: str
    start: int  # of the characters that are taken out
    stop: int

    def removed_from(self, line: str) -> str:
        return line[: self.start] + line[self.stop :]


def find_accelerator(line: str, language: str) -> Accelerator | None:
    """A label has just one, so a line with two such marks has none."""
    if len(line) > _LONGEST or not _MARK.search(line):
        return None
    if appended := _APPENDED.search(line):
        return Accelerator(appended[1], appended[2], *appended.span())
    blanked = line.replace("&&", "  ")
    for start, stop, _ in line_spans(line):
        blanked = blanked[:start] + " " * (stop - start) + blanked[stop:]
    words = (_MARKED_WORD.fullmatch(blanked, *chunk.span()) for chunk in _CHUNK.finditer(blanked))
    marked = [word for word in words if word]
    if len(marked) != 1 or not _is_accelerator(marked[0], blanked, language):
        return None
    return Accelerator(marked[0][2], marked[0][3][0], *marked[0].span(2))


def _is_accelerator(word: re.Match[str], line: str, language: str) -> bool:
    """As against an abbreviation such as `R&D`, or an identifier such as `user_name`."""
    before, mark, after = word.groups()
    whole = before + after
    if before and not after.islower() and after.lower() != after:
        return False
    if not before and (after.istitle() or (word.start() == 0 and mark == "&")):
        return True
    start = line.lstrip(" _&~")[:1]
    if start.islower() or line.count(" ") >= _LABEL_WORDS or word[0][0] in "\"'“„«‘":
        return False
    if (
        mark == "&"
        or (whole.istitle() and word.start() == 0)
        or (whole.isupper() and len(whole) < 5)
    ):
        return True
    if not (common := word_frequencies(language, "small")):
        return not before
    parts_are_words = all(len(part) > 2 and part.lower() in common for part in (before, after))
    return whole.lower() in common and not whole.isupper() and not parts_are_words


def with_accelerator(
    texts: Sequence[str], free: Sequence[int], accelerator: Accelerator, language: str
) -> list[str]:
    """The words with the mark on one of those that are `free`, which are given best first.

    It keeps its key if a word has that letter, and otherwise takes the first letter there is. A
    script that is not typed letter by letter gets the key in brackets, as is its custom.
    """
    marked, key = list(texts), accelerator.key.lower()
    places = [(at, n) for at in free for n, letter in enumerate(texts[at]) if letter.isalpha()]
    if places and languages.has_spaces(language) and not languages.is_east_asian(language):
        at, n = min(places, key=lambda p: (texts[p[0]][p[1]].lower() != key, p[1] > 0))
        marked[at] = texts[at][:n] + accelerator.mark + texts[at][n:]
    else:
        at = max((at for at, text in enumerate(texts) if text.strip(_ENDINGS)), default=0)
        marked[at] += f"({accelerator.mark}{accelerator.key.upper()})"
    return marked
