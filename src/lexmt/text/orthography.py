"""What a corpus shows of how its words are written: which signs belong to them, and how."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import regex

from lexmt import languages
from lexmt.text.normalise import normalised
from lexmt.text.protect import chunk_spans

SAMPLE = 20_000  # lines, which are enough to show a language's habits
_LETTER = r"[\p{L}\p{M}]"
_SIGN = regex.compile(r"[^\p{L}\p{M}\p{N}\p{Cf}\p{Ps}\p{Pe}\p{Pd}./\\,;_=|<>&%،]")
_RUNS = regex.compile(rf"{_LETTER}+")
_PUNCTUATION = regex.compile(r"[\p{Terminal_Punctuation}\p{Quotation_Mark}]")
_LONE_APOSTROPHE = regex.compile(rf" ['’] (?<={_LETTER}...)(?=\p{{Ll}})")
_DETACHED = regex.compile(rf" ['’](?<={_LETTER}..) ?(?=\p{{Ll}})")
_SHORT_WORD = regex.compile(rf"\W*({_LETTER}{{1,4}})(\.?)")


class Orthography(NamedTuple):
    """Any other sign is a token of its own, except where Unicode's word rules keep it inside."""

    letters: str = ""  # signs that are letters anywhere, as `+` is in Wixarika
    inner: str = "'"  # signs that are part of a word between two letters
    eliding: str = ""  # signs that end a word before another, as in l'homme
    suffixing: str = ""  # signs that start a suffix, as in it's and Ankara'dan
    abbreviations: Sequence[str] = ()  # lower-cased words that keep their full stop
    clause_spaces: bool = False  # whether spaces part clauses and not words, as in Thai
    detached: bool = False  # whether some tool has put spaces around the apostrophes in words


def rejoined(text: str) -> str:
    return _DETACHED.sub("'", text)


def sample_of(lines: Sequence[str]) -> Sequence[str]:
    return lines[:: len(lines) // SAMPLE + 1]


def learn_orthography(lines: Sequence[str], language: str) -> Orthography:
    lines = sample_of(lines)
    text = normalised("\n".join(lines))
    detached = len(_LONE_APOSTROPHE.findall(text)) > max(10, len(lines) / 10)
    text = rejoined(text) if detached else text
    clause_spaces = False
    if not languages.has_spaces(language):
        own = languages.letters(language)
        spaces = len(regex.findall(f"{own} +(?={own})", text))
        text, letters = regex.subn(own, " ", text)
        clause_spaces = len(lines) / 10 < spaces < letters / 8
    chunks = Counter(text.split())
    roles = _roles(chunks)
    signs = {role: "".join(sorted(roles[role])) for role in Orthography._fields[:4]}
    last = Counter(chunk for line in lines for chunk in line.rsplit(maxsplit=1)[-1:])
    abbreviations = _abbreviations(chunks, last)
    return Orthography(
        **signs, abbreviations=abbreviations, clause_spaces=clause_spaces, detached=detached
    )


def _roles(chunks: Counter[str]) -> dict[str, list[str]]:
    """The signs that have each role, by the role's name in `Orthography`."""
    words: set[str] = set()
    uses: dict[str, set[str]] = defaultdict(set)
    for chunk in chunks:
        if chunk.isalpha():
            words.add(chunk.lower())
        elif not (signs := _SIGN.findall(chunk)):
            words.update(_RUNS.findall(chunk.lower()))
        elif not chunk_spans(chunk):
            for sign in signs:
                uses[sign].add(chunk.lower().strip(".,"))
    roles = defaultdict(list)
    for sign in uses.keys() | {"'"}:
        roles[_role(sign, uses[sign], words)].append(sign)
    return roles


def _role(sign: str, uses: set[str], words: set[str]) -> str:
    """`uses` are the distinct chunks that have the sign, and `words` those that have no sign."""
    text, escaped = " ".join(uses), regex.escape(sign)
    joins = set(regex.findall(rf"(?<!{_LETTER})({_LETTER}++){escaped}(?=({_LETTER}+))", text))
    common = len(joins) >= max(2, len(words) / 300)
    if sign != "'" and not (common and len(joins) >= 0.3 * len(uses)):
        return "apart"
    if sign != "'" and not _PUNCTUATION.match(sign):
        joins_words = sum(left in words and right in words for left, right in joins)
        return "letters" if joins_words < 0.6 * len(joins) else "apart"
    starts = len(regex.findall(rf"(?<!{_LETTER}){escaped}{_LETTER}", text))
    ends = len(regex.findall(rf"{_LETTER}{escaped}(?!{_LETTER})", text))
    if sign == "'" and abs(ends - starts) > max(3, min(ends, starts), len(words) / 50):
        return "letters"  # quotation marks would come in pairs
    # A clitic is one of a few short forms, on one of many hosts that are words by themselves.
    lefts, rights = {left for left, _ in joins}, {right for _, right in joins}
    eliding = sum(map(len, lefts)) < sum(map(len, rights))
    hosts = rights if eliding else lefts
    if common and len(hosts & words) < 0.2 * len(hosts):
        return "inner"
    return "eliding" if eliding else "suffixing"


def _abbreviations(chunks: Counter[str], last: Counter[str]) -> list[str]:
    """The short words that nearly always have a full stop, even in the middle of a line."""
    inside: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for chunk, count in chunks.items():
        if len(chunk) < 7 and (found := _SHORT_WORD.match(chunk)) and found.end() >= len(chunk) - 1:
            total[found[1].lower()] += count
            if found[2] and found.end() == len(chunk):
                inside[found[1].lower()] += count - last[chunk]
    return sorted(word for word, count in inside.items() if count >= max(2, 0.8 * total[word]))
