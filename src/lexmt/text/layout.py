"""The spaces of a translation: the corpus's, except where the source line knows better."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from lexmt.text.spacing import NUMBER, WORD, Spacer, shape_of, shapes_of
from lexmt.text.symbols import LITERAL, PLACEHOLDER, TAG
from lexmt.text.tokenise import CLAUSE_SPACE, Tokeniser, fold, written

Sources = Mapping[int, int]  # for some words of a translation: the source token that each repeats
# Two numbers that the translation brings together could be read as one with grouped digits.
_ONE_NUMBER = re.compile(r"(?:\S*\D)?\d{1,3} \d{3}(?:\D\S*)?")
_SOLID = (NUMBER, PLACEHOLDER, LITERAL)  # these would change if a letter or a digit touched them


class Original:
    """A source line and its tokens."""

    def __init__(self, line: str, tokens: Sequence[str], tokeniser: Tokeniser) -> None:
        self.line, self.tokens, self._tokeniser = line, tokens, tokeniser
        self._is_short = len(line) < 500 and line.isascii()

    @cached_property
    def gaps(self) -> list[str]:
        """The spaces before each token, and after the last."""
        return self._tokeniser.gaps(self.line, self.tokens)

    def gap_after(self, at: int) -> str:
        """The same as in `gaps`, but quicker where the line has two tokens together just once."""
        if self._is_short:
            one, other = written(self.tokens[at]), written(self.tokens[at + 1])
            joined, apart = one + other in self.line, f"{one} {other}" in self.line
            if joined != apart and "  " not in self.line:
                return " " if apart else ""
        return self.gaps[at + 1]

    def shape(self, at: int) -> str:
        return shape_of(fold(self.tokens[at])) if 0 <= at < len(self.tokens) else ""


def lay_out(
    spacer: Spacer, words: Sequence[str], sources: Sources, original: Original
) -> list[str]:
    """What comes before each of the engine's words: spaces, or a comma between two numbers."""
    shapes = shapes_of(words)
    gaps = spacer.gaps(words, shapes)
    tight: list[int] = []  # the latest words that the source has together, without a space
    for at in sorted({*sources, *(at + 1 for at in sources)} - {0, len(words)}):
        left, right = sources.get(at - 1), sources.get(at)
        if not gaps[at] and _would_merge(words[at - 1 : at + 1], shapes[at - 1 : at + 1]):
            gaps[at] = " "
        if TAG in (words[at - 1], words[at]):
            gaps[at] = _beside_tag(spacer, shapes, sources, at, original)
        elif left is not None and right == left + 1:
            theirs = original.gap_after(left)
            if len(theirs) > 2 or not spacer.is_firm(shapes[at - 1], shapes[at]):
                gaps[at] = gaps[at] if gaps[at] and len(theirs) == 1 else theirs
            if not theirs:
                tight.append(at)
        elif shapes[at] == NUMBER and _ONE_NUMBER.fullmatch(f"{words[at - 1]} {words[at]}"):
            gaps[at] = ", "
        elif _is_hyphen(words[at - 1], left, original) or _is_hyphen(words[at], right, original):
            gaps[at] = ""
    _keep_code_together(gaps, tight, shapes)
    if CLAUSE_SPACE in words:
        _write_clause_spaces(gaps, words)
    return gaps


def _would_merge(words: Sequence[str], shapes: Sequence[str]) -> bool:
    plain = (s in _SOLID or (s == WORD and w.isascii()) for w, s in zip(words, shapes, strict=True))
    return all(plain)


def _is_hyphen(word: str, source: int | None, original: Original) -> bool:
    """As against a dash, which has spaces."""
    return word == "-" and source is not None and original.gaps[source : source + 2] == ["", ""]


def _beside_tag(
    spacer: Spacer, shapes: Sequence[str], sources: Sources, at: int, original: Original
) -> str:
    """A tag keeps its spaces, unless another kind of token now stands outside its pair."""
    left, right = sources.get(at - 1), sources.get(at)
    if shapes[at] == TAG and right is not None:
        moved = shapes[at - 1] != original.shape(right - 1) and at + 1 < len(shapes)
        if moved and _side_of(right, original) == "opens" and shapes[at + 1] != TAG:
            return spacer.between(shapes[at - 1], shapes[at + 1])
        return original.gaps[right]
    if shapes[at - 1] != TAG or left is None:
        return ""
    moved = shapes[at] != original.shape(left + 1) and at > 1
    if moved and _side_of(left, original) == "closes" and shapes[at - 2] != TAG:
        return spacer.between(shapes[at - 2], shapes[at])
    return original.gaps[left + 1]


def _side_of(at: int, original: Original) -> str | None:
    """Whether a tag `opens` or `closes` a stretch of text within a sentence."""
    tag = written(original.tokens[at])
    if tag[0] in "*_~":
        before, after = original.gaps[at : at + 2]
        if bool(before) == bool(after):
            return "closes" if not before and original.shape(at - 1) == WORD else None
        return "opens" if before else "closes"
    if tag.startswith(("</", "]")) or tag.endswith("}"):
        return "closes"
    single = tag.endswith("/>") or tag.lower() == "<br>"
    return "opens" if tag.startswith(("<", "[", "![", "{")) and not single else None


def _keep_code_together(gaps: list[str], tight: list[int], shapes: Sequence[str]) -> None:
    """The signs between two words or numbers, as in `%s:%d` or `x=1`, are no punctuation.

    `tight` are the words that directly follow the word before them in the source too.
    """
    last = None  # the latest word of the current run that is no sign
    for number, at in enumerate(tight):
        if not number or tight[number - 1] != at - 1:
            last = at - 1 if _is_operand(shapes[at - 1]) else None
        if _is_operand(shapes[at]):
            if last is not None:
                gaps[last + 1 : at + 1] = [""] * (at - last)
            last = at


def _is_operand(shape: str) -> bool:
    return shape in _SOLID or WORD in shape


def _write_clause_spaces(gaps: list[str], words: Sequence[str]) -> None:
    """The token has no text. It leaves one space, unless it is at an end of the line."""
    real = [at for at, word in enumerate(words) if word != CLAUSE_SPACE]
    for at, word in enumerate(words):
        if word == CLAUSE_SPACE:
            gaps[at] = ""
        elif at and words[at - 1] == CLAUSE_SPACE:
            gaps[at] = "" if at == real[0] else " "
