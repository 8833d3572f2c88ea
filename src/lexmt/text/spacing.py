"""Where spaces go between tokens, and which kind of space.

Unicode's classes of characters give a first guess. A corpus then corrects it with rules that look
at more and more of the context, and each rule is kept only if it removes errors, as in Brill's
(1995) transformation-based learning.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from lexmt.text.brackets import BRACKETS, QUOTATION_MARKS, pair_up
from lexmt.text.symbols import SYMBOLS

# A token's shape is what its neighbours see of it. A sign is its own shape.
WORD, NUMBER, UNSPACED, EDGE = "word", "number", "unspaced", "edge"
OPEN, CLOSE, LONE = "open ", "close ", "lone "  # these come before a quotation mark's shape
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー]"
)
_WIDE = regex.compile(r"[\u3000-\u303f\u30fb\uff00-\uff65]")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{M}\p{N}]")
_CLOSING = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}%‰٪…°℃℉™®]+")
_OPENING = regex.compile(r"[¿¡#\p{Ps}]")
_CURRENCY = regex.compile(r"\p{Sc}")
_SUFFIXES = tuple(sign + WORD for sign in "'’:(")  # the shapes of 's and (s)
_ELIDED = tuple(shape + sign for shape in (WORD, LONE) for sign in "'’")  # and of l'
_MOSTLY_OPENING = '"„«‘`'  # quotation marks
_LEAST_GAIN = 2  # errors that a rule about a wider context must remove
_FIRM = 0.75  # the share of a context's gaps that must agree on whether there is a space

Context = tuple[str, ...]


class Spacing(NamedTuple):
    """The keys are the parts of a context, with tabs between them."""

    rules: list[dict[str, str]]  # for each of `_contexts`: the gap, where it corrects those before
    firm: list[str]  # the pairs of shapes on whose spacing the corpus agrees


@lru_cache(1 << 16)
def shape_of(word: str) -> str:
    if word in SYMBOLS or not _ALPHANUMERIC.search(word):
        return word
    if word.lstrip("+-.")[:1].isdigit() and word[-1].isdigit():
        return NUMBER
    if _UNSPACED.match(word):
        return UNSPACED
    # A sign at a word's edge, as in l' or 's, stays in its shape.
    first, last = (edge if edge in "'’-.:(" else "" for edge in (word[0], word[-1]))
    return first + WORD + last


def shapes_of(words: Sequence[str]) -> list[str]:
    """A quotation mark's shape tells whether it opens or closes."""
    shapes = list(map(shape_of, words))
    if QUOTATION_MARKS.isdisjoint(words):
        return shapes
    pairs, strays = pair_up(words)
    for first, last in pairs:
        if words[first] in QUOTATION_MARKS:
            shapes[first], shapes[last] = OPEN + words[first], CLOSE + words[last]
    for at in strays:
        if words[at] in QUOTATION_MARKS:
            shapes[at] = _role_of_stray(words, at) + words[at]
    return shapes


def _role_of_stray(words: Sequence[str], at: int) -> str:
    if at + 1 == len(words) or _CLOSING.fullmatch(words[at + 1]):
        return CLOSE
    if at == 0 or words[at - 1] == ":" or words[at - 1] in BRACKETS:
        return OPEN
    return LONE


@lru_cache(1 << 14)
def default_gap(left: str, right: str) -> str:
    """What Unicode's classes suggest between two shapes."""
    if UNSPACED in (left, right) or _WIDE.match(left[-1]) or _WIDE.match(right[-1]):
        return ""
    if right.startswith((CLOSE, *_SUFFIXES)) or left.startswith(OPEN):
        return ""
    if left.endswith(_ELIDED):
        return ""
    if right.startswith(LONE):
        return " " if right[-1] in _MOSTLY_OPENING else ""
    if left.startswith(LONE):
        return "" if left[-1] in _MOSTLY_OPENING else " "
    if "/" in (left, right) or "\\" in (left, right) or (_CURRENCY.match(left) and right == NUMBER):
        return ""
    return "" if _CLOSING.fullmatch(right) or _OPENING.fullmatch(left) else " "


def _contexts(words: Sequence[str], shapes: Sequence[str], at: int) -> Context:
    """Of the gap before token `at`, from the most general. Both lists have `EDGE` at each end."""
    left, right = shapes[at - 1], shapes[at]
    return (
        f"{left}\t{right}",
        f"{shapes[at - 2]}\t{left}\t{right}",
        f"{left}\t{right}\t{shapes[at + 1]}",
        f"{words[at - 1]}\t{right}",
        f"{left}\t{words[at][0]}",
        f"{left}\t{words[at]}",
        f"{left}\t{right}\t{words[at + 1]}",
    )


_CONTEXTS = len(_contexts([EDGE] * 4, [EDGE] * 4, 2))


def spacing_from(gaps: dict[tuple[str, str], str]) -> Spacing:
    """A spacing that has only these gaps between shapes, beside Unicode's defaults."""
    rules = {"\t".join(shapes): gap for shapes, gap in gaps.items()}
    return Spacing([rules, *({} for _ in range(_CONTEXTS - 1))], list(rules))


class Spacer:
    def __init__(self, spacing: Spacing) -> None:
        self._by_shapes, self._firm = spacing.rules[0], set(spacing.firm)
        self._narrowest_first = [item for item in enumerate(spacing.rules) if item[1]][::-1]

    def gaps(self, words: Sequence[str], shapes: Sequence[str]) -> list[str]:
        """The spaces that come before each of the engine's words."""
        gaps = [" "] * len(words)
        words, shapes = [EDGE, *words, EDGE], [EDGE, *shapes, EDGE]
        for at in _open_places(shapes):
            contexts = _contexts(words, shapes, at)
            for level, rules in self._narrowest_first:
                if contexts[level] in rules:
                    gaps[at - 1] = rules[contexts[level]]
                    break
            else:
                gaps[at - 1] = self.guess(shapes[at - 1], shapes[at])
        gaps[:1] = [""]
        return gaps

    def guess(self, left: str, right: str) -> str:
        """For shapes that the corpus never has together: from how each stands beside a word."""
        after = self._by_shapes.get(f"{left}\t{WORD}", default_gap(left, WORD))
        before = self._by_shapes.get(f"{WORD}\t{right}", default_gap(WORD, right))
        if not after or not before:
            return ""
        if default_gap(left, WORD) and default_gap(WORD, right) and not default_gap(left, right):
            return ""
        return before if before != " " else after

    def between(self, left: str, right: str) -> str:
        """The usual gap between two shapes."""
        gap = self._by_shapes.get(f"{left}\t{right}")
        return self.guess(left, right) if gap is None else gap

    def is_firm(self, left: str, right: str) -> bool:
        return f"{left}\t{right}" in self._firm


def _open_places(shapes: Sequence[str]) -> list[int]:
    """The tokens whose gap is in doubt. Two words in a script with spaces always have one."""
    places = range(2, len(shapes) - 1)
    return [at for at in places if shapes[at] != WORD or shapes[at - 1] != WORD]


def learn_spacing(lines: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Spacing:
    """From each line's words, as the engine sees them, and the spaces that come before each."""
    seen: Counter[tuple[Context, str]] = Counter()
    for words, gaps in lines:
        shapes, words = [EDGE, *shapes_of(words), EDGE], [EDGE, *words, EDGE]
        seen.update((_contexts(words, shapes, at), gaps[at - 1][:1]) for at in _open_places(shapes))
    by_shapes: dict[str, Counter[str]] = defaultdict(Counter)
    for (contexts, gap), count in seen.items():
        by_shapes[contexts[0]][gap] += count
    rules = [{key: _commonest(gaps) for key, gaps in by_shapes.items()}]
    guesses = [rules[0][contexts[0]] for contexts, _ in seen]
    for level in range(1, _CONTEXTS):
        rules.append(_corrections(seen, guesses, level))
        guesses = [rules[-1].get(c[level], old) for (c, _), old in zip(seen, guesses, strict=True)]
    return Spacing(rules, [key for key, gaps in by_shapes.items() if _agree(gaps)])


def _commonest(gaps: Counter[str]) -> str:
    """No space, if that is commoner than all kinds of space together, or else the commonest kind."""
    if 2 * gaps[""] > gaps.total():
        return ""
    return max(filter(None, gaps), key=gaps.__getitem__)


def _agree(gaps: Counter[str]) -> bool:
    return max(gaps[""], gaps.total() - gaps[""]) >= _FIRM * (gaps.total() + 1)


def _corrections(
    seen: Counter[tuple[Context, str]], guesses: Sequence[str], level: int
) -> dict[str, str]:
    """The rules about one kind of context that clearly do better than the guesses so far."""
    rows = list(zip(seen.items(), guesses, strict=True))
    doubtful = {contexts[level] for ((contexts, gap), _), guess in rows if gap != guess}
    gaps: dict[str, Counter[str]] = defaultdict(Counter)
    right: Counter[str] = Counter()
    for ((contexts, gap), count), guess in rows:
        if (key := contexts[level]) in doubtful:
            gaps[key][gap] += count
            if gap == guess:
                right[key] += count
    best = {key: _commonest(found) for key, found in gaps.items()}
    return {key: gap for key, gap in best.items() if gaps[key][gap] >= 2 * right[key] + _LEAST_GAIN}
