"""Brackets and quotation marks: which of them pair up, and mending those that do not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

BRACKETS = dict(zip("([{（［【〔《〈「『", ")]}）］】〕》〉」』", strict=True))
# Each opening quotation mark, and those that close it in some language. The first is the usual one.
QUOTES = {
    '"': '"',
    '""': '""',  # as a quotation mark is escaped in CSV
    "'": "'",
    "`": "'`",
    "„": "“”",
    "‚": "‘’",
    "“": "”",
    "”": "”",
    "‘": "’",
    "«": "»",
    "»": "«»",
    "‹": "›",
    "›": "‹",
}
QUOTATION_MARKS = frozenset(QUOTES).union(*QUOTES.values())
APOSTROPHES = frozenset("'’")  # these may be no quotation marks at all
MARKS = QUOTATION_MARKS.union(BRACKETS, BRACKETS.values())
_OPENERS = {closer: opener for opener, closer in BRACKETS.items()}


class Pairing(NamedTuple):
    pairs: list[tuple[int, int]]  # the indices of an opening mark and of the one that closes it
    strays: list[int]  # in order


def pair_up(tokens: Sequence[str]) -> Pairing:
    """Brackets and quotation marks nest apart, so that a stray of one kind spoils no other."""
    pairs, strays = [], []
    brackets: list[int] = []
    quotes: list[int] = []
    for at in [at for at, token in enumerate(tokens) if token in MARKS]:
        token = tokens[at]
        opened, closers = (quotes, QUOTES) if token in QUOTATION_MARKS else (brackets, BRACKETS)
        if opened and token in closers[tokens[opened[-1]]]:
            pairs.append((opened.pop(), at))
        elif len(opened) > 1 and token in closers[tokens[opened[-2]]]:
            strays.append(opened.pop())
            pairs.append((opened.pop(), at))
        elif token in closers:
            opened.append(at)
        else:
            strays.append(at)
    return Pairing(pairs, sorted(strays + brackets + quotes))


def depth_of(token: str) -> int:
    """How many brackets a token opens, less those that it closes."""
    return (token in BRACKETS) - (token in _OPENERS)


def usual_quotes(lines: Iterable[Sequence[str]]) -> dict[str, str]:
    """A text's opening and closing quotation marks, the commonest first."""
    quoting = (words for words in lines if not QUOTATION_MARKS.isdisjoint(words))
    pairs = Counter((words[a], words[b]) for words in quoting for a, b in pair_up(words).pairs)
    usual: dict[str, str] = {}
    for (opening, closing), count in pairs.most_common():
        # Where two quotations lack their outer marks, the inner ones look like a reversed pair.
        if opening in QUOTATION_MARKS and pairs[closing, opening] < 4 * count:
            usual.setdefault(opening, closing)
    return usual


class Mending(NamedTuple):
    texts: dict[int, str]  # new ones, by the mark's index; an empty one takes the mark out
    added: dict[int, str]  # new marks, by the index of the token that each comes before


def mended(tokens: Sequence[str], source: Sequence[str], usual: dict[str, str]) -> Mending:
    """What balances a translation, in each kind of mark that its source has in balance.

    Two strays become a pair. Direct speech that lacks one mark gets it, and any other stray is
    taken out, as is a pair that has lost its words. `usual` are the corpus's `usual_quotes`.
    """
    pairs, strays = pair_up(tokens)
    spoilt = [(a, b) for a, b in pairs if b == a + 1 or _is_reversed(tokens[a], tokens[b], usual)]
    if not strays and not spoilt:
        return Mending({}, {})
    source_pairs, source_strays = pair_up(source)
    if any(b == a + 1 or _is_reversed(source[a], source[b], usual) for a, b in source_pairs):
        spoilt = []
    texts = {at: "" for pair in spoilt for at in pair}
    theirs = [source[at] for at in source_strays]
    if QUOTATION_MARKS.issuperset(theirs):
        texts |= _paired_brackets(
            tokens, [at for at in strays if tokens[at] not in QUOTATION_MARKS]
        )
    if not QUOTATION_MARKS.isdisjoint(theirs):
        return Mending(texts, {})
    quotes = [at for at in strays if tokens[at] in QUOTATION_MARKS]
    if QUOTATION_MARKS.isdisjoint(source):
        quotes = [at for at in quotes if tokens[at] not in APOSTROPHES]
        if quotes and (added := _rest_of_speech(tokens, quotes[0], usual)):
            return Mending(texts | dict.fromkeys(quotes[1:], ""), added)
    return Mending(texts | _paired_quotes(tokens, quotes, usual), {})


def _is_reversed(first: str, last: str, usual: dict[str, str]) -> bool:
    return first not in usual and usual.get(last) == first


def _rest_of_speech(tokens: Sequence[str], at: int, usual: dict[str, str]) -> dict[int, str]:
    """The mark that is missing, if a stray is one end of a quotation from a colon to the end."""
    end = len(tokens) - 1 if tokens[-1] == "." else len(tokens)
    if 0 < at < end - 1 and tokens[at - 1] == ":" and tokens[at] in usual:
        return {end: usual[tokens[at]]}
    opener = next((first for first, last in usual.items() if last == tokens[at]), None)
    if opener and at >= end - 1 and ":" in tokens[: at - 1]:
        return {tokens.index(":") + 1: opener}
    return {}


def _paired_brackets(tokens: Sequence[str], strays: list[int]) -> dict[int, str]:
    texts = dict.fromkeys(strays, "")
    for first, second in zip(strays[::2], strays[1::2], strict=False):
        opener = _OPENERS.get(tokens[first], tokens[first])
        crossing = BRACKETS.get(tokens[first]) == tokens[second]  # or they would be no strays
        if second > first + 1 and not crossing:
            texts[first], texts[second] = opener, BRACKETS[opener]
    return texts


def _paired_quotes(
    tokens: Sequence[str], strays: list[int], usual: dict[str, str]
) -> dict[int, str]:
    texts = dict.fromkeys(strays, "")
    for first, second in zip(strays[::2], strays[1::2], strict=False):
        crossing = tokens[second] in QUOTES.get(tokens[first], "")
        if not crossing:
            texts[first], texts[second] = _quotes_for(tokens[first], tokens[second], usual)
    return texts


def _quotes_for(first: str, second: str, usual: dict[str, str]) -> tuple[str, str]:
    """The commonest pair that keeps one of two marks that do not match."""
    kept = (pair for pair in usual.items() if pair[0] == first or pair[1] == second)
    return next(kept, (first, QUOTES[first][: len(first)]) if first in QUOTES else ('"', '"'))
