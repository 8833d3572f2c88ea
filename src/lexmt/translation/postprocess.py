"""From a hypothesis to finished text: protected spans go back in, then case, then spaces."""

from dataclasses import dataclass

from lexmt.arrays.sentences import BOUNDARY, RESERVED
from lexmt.languages import Pair
from lexmt.text.case import Casing, capitalise, openings
from lexmt.text.detokenise import detokenise
from lexmt.text.protect import SYMBOLS, TAG, is_positional
from lexmt.text.tokenise import fold
from lexmt.translation.hypothesis import COPY, TERM, Hypothesis


@dataclass
class _Word:
    text: str
    source: int | None  # the source token that it repeats, if any
    fixed: bool  # whether its case is settled
    binding: bool = False  # a glossary's text, which only the start of a sentence may change


def postprocess(hypothesis: Hypothesis, casing: Casing, pair: Pair) -> str:
    lower = [fold(token) for token in hypothesis.tokens]
    words = _words(hypothesis, lower)
    _keep_positional_order(words, hypothesis.tokens)
    _recase(words, hypothesis, lower, casing)
    return detokenise([word.text for word in words], pair.target, _spaces(words, hypothesis, lower))


def _words(hypothesis: Hypothesis, lower: list[str]) -> list[_Word]:
    words, unknown = [], {start for start, _ in hypothesis.unknown}
    for segment in hypothesis.segments:
        unused = list(range(segment.start, segment.stop))
        for text in segment.words:
            source = next((at for at in unused if lower[at] == text.lower()), None)
            if segment.origin == TERM or source is None:
                words.append(_Word(text, None, segment.origin == COPY, segment.origin == TERM))
                continue
            unused.remove(source)
            copied = text in SYMBOLS or segment.origin == COPY or source in unknown
            words.append(_Word(hypothesis.tokens[source] if copied else text, source, copied))
    return words


def _keep_positional_order(words: list[_Word], tokens: list[str]) -> None:
    """`%s` and `%d` get their values in order, so they may move but never pass each other."""
    slots = [word for word in words if word.fixed and is_positional(word.text)]
    for word, source in zip(slots, sorted(word.source or 0 for word in slots), strict=True):
        word.text, word.source = tokens[source], source


def _recase(words: list[_Word], hypothesis: Hypothesis, lower: list[str], casing: Casing) -> None:
    output = [RESERVED[BOUNDARY], *(fold(word.text) for word in words), RESERVED[BOUNDARY]]
    source_openings = openings(lower)
    plain = [
        token for token, word in zip(hypothesis.tokens, lower, strict=True) if word not in SYMBOLS
    ]
    capitals = [token.isupper() for token in plain if token.isalpha()]
    shouting = len(capitals) > 1 and all(capitals)
    for at, word in enumerate(words):
        if word.fixed or word.binding:
            continue
        token = None if word.source is None else hypothesis.tokens[word.source]
        if token and not (word.source in source_openings and token.istitle()):
            word.text = token
        elif word.text.islower():
            word.text = casing.form(*output[at : at + 3])
        if shouting:
            word.text = word.text.upper()
    # A sentence starts with a capital, unless the source's starts with a small letter.
    small = [hypothesis.tokens[at][0].islower() for at in source_openings] or [True]
    for number, at in enumerate(openings(output[1:-1])):
        if not words[at].fixed and not small[min(number, len(small) - 1)]:
            words[at].text = capitalise(words[at].text)


def _spaces(words: list[_Word], hypothesis: Hypothesis, lower: list[str]) -> dict[int, bool]:
    """Where the source settles the spacing: around tags, and between signs that it had together."""
    line, spans, done = hypothesis.line, {}, 0
    for at, token in enumerate(hypothesis.tokens):
        if lower[at] in SYMBOLS and (start := line.find(token, done)) >= 0:
            spans[at], done = (start, start + len(token)), start + len(token)
    spaces = {}
    for at in range(1, len(words)):
        left, right = words[at - 1].source, words[at].source
        together = left is not None and right == left + 1
        if right in spans and (together or lower[right] == TAG):
            spaces[at] = line[spans[right][0] - 1].isspace() and spans[right][0] > 0
        elif left in spans and (together or lower[left] == TAG):
            spaces[at] = line[spans[left][1] : spans[left][1] + 1].isspace()
        elif left is not None and together:
            one, other = hypothesis.tokens[left : left + 2]
            joined, apart = one + other in line, f"{one} {other}" in line
            if joined != apart:
                spaces[at] = apart
    return spaces
