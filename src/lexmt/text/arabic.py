"""Arabic: normalising, splitting clitics as the Arabic Treebank does, and joining them again.

Conjunctions, prepositions, the future marker and pronoun suffixes are split off, and marked with a
plus: و+ ب+ مدرسة +هم. The article stays attached. A split is made where the stem is frequent enough
in the language at large to explain the word, and only if joining gives the word back.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

lazy import wordfreq

_MARKS = re.compile("[\u0610-\u061a\u0640\u064b-\u065f\u0670]")  # diacritics and tatweel
_PLAIN = str.maketrans("أإآٱى", "ااااي")
_LETTERS = "\u0621-\u064a\u0671"
WORD = re.compile(f"[{_LETTERS}]+")
CLITIC = re.compile(rf"[{_LETTERS}]{{1,3}}\+|\+[{_LETTERS}]{{1,3}}")
_CAMEL = re.compile(rf"(?<=[{_LETTERS}]\+)_|_(?=\+[{_LETTERS}])")
_SEGMENTED = re.compile(rf"(?<!\S)(?:{CLITIC.pattern})(?!\S)")

# About how often a stem takes each clitic.
_CONJUNCTIONS = {"": 1.0, "و": 0.3, "ف": 0.03}
_PARTICLES = {"": 1.0, "ب": 0.1, "ل": 0.15, "ك": 0.01, "س": 0.1}
_PRONOUNS = {
    "": 1.0,
    **dict.fromkeys(["ه", "ها", "هم"], 0.15),
    **dict.fromkeys(["ك", "كم", "نا", "ني", "هما", "هن"], 0.05),
    **dict.fromkeys(["ي", "كما", "كن"], 0.02),
}
_WHOLE = 0.15  # a word stays whole only if it is this many times rarer than its stem explains
_ALEF_TO_YA = {"على", "إلى", "الى", "لدى"}  # before a pronoun; any other final ى becomes ا


def without_marks(text: str) -> str:
    return _MARKS.sub("", text)


def plain(word: str) -> str:
    """With one form of alef and of ya."""
    return word.translate(_PLAIN)


def segmented_tokens(line: str) -> list[str] | None:
    """The tokens of a line that MADA or CAMeL Tools has segmented, or None for any other line."""
    spaced = _CAMEL.sub(" ", line) if "+" in line else ""
    return spaced.split() if _SEGMENTED.search(spaced) else None


@cache
def _frequencies() -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    listed = wordfreq.get_frequency_dict("ar")
    for word, frequency in zip(plain("\n".join(listed)).split("\n"), listed.values(), strict=True):
        totals[word] += frequency
    return dict(totals)


@lru_cache(1 << 18)
def segment(word: str) -> list[str]:
    frequencies = _frequencies()
    best, most = [word], _WHOLE * frequencies.get(plain(word), 0)
    for before, stem, pronoun, chance in _analyses(word):
        tokens = [
            *(f"{clitic}+" for clitic in before),
            *([stem] if stem else []),
            *([f"+{pronoun}"] if pronoun else []),
        ]
        score = chance * (frequencies.get(plain(stem), 0) if stem else 1)
        if len(tokens) > 1 and score > most and "".join(attach(tokens)[0]) == word:
            best, most = tokens, score
    return best


def _analyses(word: str) -> Iterator[tuple[str, str, str, float]]:
    """The letters before the stem, the stem, the pronoun, and the chance of those clitics."""
    for conjunction, one in _CONJUNCTIONS.items():
        for particle, two in _PARTICLES.items():
            if not word.startswith(before := conjunction + particle):
                continue
            for pronoun, three in _PRONOUNS.items():
                if word[len(before) :].endswith(pronoun):
                    stems = _stems(word[len(before) : len(word) - len(pronoun)], particle, pronoun)
                    yield from ((before, stem, pronoun, one * two * three) for stem in stems)


def _stems(rest: str, particle: str, pronoun: str) -> list[str]:
    """What the middle of a word may have been, before its clitics changed its spelling."""
    if not rest:
        return [""] if particle in ("ل", "ب") and pronoun not in ("", "ني", "كن") else []
    if len(rest) < 2 or (particle == "س" and rest[0] not in "يتنأا"):
        return []
    if not pronoun:
        return [f"ال{rest}", f"ا{rest}", rest] if particle == "ل" and rest[0] == "ل" else [rest]
    if rest.startswith("ال") and rest[:-1] + "ى" not in _ALEF_TO_YA:
        return []  # the article excludes a pronoun
    changed = {"ت": "ة", "ي": "ى", "ا": "ى", "و": "وا"}.get(rest[-1])
    return [rest[:-1] + changed, rest] if changed else [rest]


def attach(tokens: Sequence[str]) -> tuple[list[str], set[int]]:
    """The tokens as they are spelt when joined, and the indices of those that join the one before."""
    texts, joined = list(tokens), set()
    for at, token in enumerate(tokens):
        if "+" not in token or not CLITIC.fullmatch(token):
            continue
        texts[at] = token.strip("+")
        if token[0] == "+" and at and WORD.fullmatch(host := texts[at - 1]):
            texts[at - 1] = _before_pronoun(host)
            joined.add(at)
        elif token[-1] == "+" and at + 1 < len(tokens):
            if token == "ل+" and tokens[at + 1].startswith("ال"):
                texts[at + 1] = tokens[at + 1][2 if tokens[at + 1].startswith("الل") else 1 :]
            joined.add(at + 1)
    return texts, joined


def _before_pronoun(host: str) -> str:
    if host.endswith("وا") and len(host) > 3:
        return host[:-1]
    ending = {"ة": "ت", "ى": "ي" if host in _ALEF_TO_YA else "ا"}
    return host[:-1] + ending.get(host[-1], host[-1])


def rejoined(line: str) -> str:
    """A line as ordinary Arabic, if it is segmented."""
    if (tokens := segmented_tokens(line)) is None:
        return line
    texts, joined = attach(tokens)
    return "".join(text if at in joined else f" {text}" for at, text in enumerate(texts)).lstrip()
