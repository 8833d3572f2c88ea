"""How a corpus spells what tokenising normalises: apostrophes, composed forms, Chinese variants."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import regex

from lexmt.text.normalise import CURLY_APOSTROPHE

_LETTER_WITH_MARKS = regex.compile(r"[^\p{M}]\p{M}*")
_STRAIGHT_APOSTROPHE = re.compile(r"'(?<=\w')(?=[^\W\d_])")
_OTHER_SCRIPT = 0.05  # if conversion changes more of a corpus than this, the user wants it changed


def learn_variants(lines: Sequence[str], convert: Callable[[str], str]) -> dict[str, str]:
    """The characters that the corpus mostly spells in another way than the tokens do.

    `convert` is what brings the corpus into one script.
    """
    text = "\n".join(lines)
    variants = {}
    if len(CURLY_APOSTROPHE.findall(text)) > len(_STRAIGHT_APOSTROPHE.findall(text)):
        variants["'"] = "’"
    if not unicodedata.is_normalized("NFC", text):
        variants |= _commonest_forms(_letters_with_marks(text), _composed)
    if convert is not str and not is_in_other_script(text, convert):
        variants |= _commonest_forms(Counter(text), convert)
    return variants


def is_in_other_script(text: str, convert: Callable[[str], str]) -> bool:
    changed = sum(count for letter, count in Counter(text).items() if convert(letter) != letter)
    return changed >= _OTHER_SCRIPT * len(text)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _letters_with_marks(text: str) -> Counter[str]:
    """Each as far as its last mark that composing affects, so that a vowel sign is left off."""
    letters: Counter[str] = Counter()
    for letter, count in Counter(_LETTER_WITH_MARKS.findall(text)).items():
        while len(letter) > 1 and _is_inert(letter):
            letter = letter[:-1]
        letters[letter] += count
    return letters


def _is_inert(letter: str) -> bool:
    """Whether a letter's last mark is one that is never composed with it or moved."""
    mark = letter[-1]
    alone = _composed(letter) == _composed(letter[:-1]) + mark
    return alone and not unicodedata.combining(mark) and not unicodedata.decomposition(mark)


def _commonest_forms(letters: Counter[str], normalise: Callable[[str], str]) -> dict[str, str]:
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for letter, count in letters.items():
        forms[normalise(letter)][letter] = count
    commonest = {normal: found.most_common(1)[0][0] for normal, found in forms.items()}
    return {normal: form for normal, form in commonest.items() if normal != form}


def respeller(variants: dict[str, str]) -> Callable[[str], str]:
    """A function that spells a word as the corpus does. A quotation mark is no apostrophe."""
    if not variants:
        return str
    pattern = re.compile("|".join(map(re.escape, sorted(variants, key=len, reverse=True))))
    return lambda word: word if word == "'" else pattern.sub(lambda m: variants[m[0]], word)
