"""What a system made of its baseline's OOVs, and where its output came from."""

from collections.abc import Iterator, Sequence
from typing import Any

from lexmt.evaluate.matches import searchable, share, words_of
from lexmt.text.offsets import character_spans, token_spans
from lexmt.translation.hypothesis import LEXICON, PHRASE, TERM, TRANSLITERATION, Hypothesis, Segment

COLUMNS = ("oov_tokens", "oov_translated", "oov_right", "oov_match")
_MARKS = {LEXICON: "entry", TERM: "entry", TRANSLITERATION: "spelt"}


def unknown_figures(
    system: Sequence[Hypothesis],
    baseline: Sequence[Hypothesis],
    references: Sequence[str],
    language: str,
) -> dict[str, Any]:
    """The `COLUMNS`, over the baseline's OOVs as Du et al. (2016) count them, so that systems compare."""
    if not system:
        return dict.fromkeys(COLUMNS)
    translated, right = 0, []
    for ours, theirs, reference in zip(system, baseline, references, strict=True):
        for segments, unknown in _outcomes(ours, theirs):
            origins = {segment.origin for segment in segments}
            translated += bool(origins & {LEXICON, TERM}) or (PHRASE in origins and not unknown)
            right.append(bool(segments) and searchable(words_of(segments), language) in reference)
    return dict(zip(COLUMNS, (len(right), translated, sum(right), share(right)), strict=True))


def _outcomes(system: Hypothesis, baseline: Hypothesis) -> Iterator[tuple[list[Segment], bool]]:
    """For each of the baseline's OOVs: the system's segments for it, and whether it is unknown there too.

    The system may have split or joined the words, so they are found by their characters in the line.
    """
    if not baseline.unknown:
        return
    if system.tokens == baseline.tokens:
        places = [set(range(*span)) for span in baseline.unknown]
    else:
        owner = {
            c: n
            for n, span in enumerate(token_spans(system.line, system.tokens))
            for c in range(*span)
        }
        spans = token_spans(baseline.line, baseline.tokens)
        places = [
            {owner[c] for span in spans[a:b] for c in range(*span) if c in owner}
            for a, b in baseline.unknown
        ]
    segment_at = {
        at: n for n, one in enumerate(system.segments) for at in range(one.start, one.stop)
    }
    unknown = {at for span in system.unknown for at in range(*span)}
    for tokens in places:
        numbers = sorted({segment_at[at] for at in tokens})
        yield [system.segments[n] for n in numbers], not unknown.isdisjoint(tokens)


def unknown_spans(hypothesis: Hypothesis) -> list[list[int]]:
    """In the characters of its line."""
    return character_spans(hypothesis.line, hypothesis.tokens, hypothesis.unknown)


def origin_spans(hypothesis: Hypothesis, text: str) -> list[list[Any]]:
    """Start, stop and mark of each phrase of the finished text that the lexicon gave, or that was spelt."""
    if not any(segment.origin in _MARKS for segment in hypothesis.segments):
        return []
    phrases = [_small(" ".join(segment.words)) for segment in hypothesis.segments]
    rows = zip(token_spans(_small(text), phrases), hypothesis.segments, strict=True)
    return [
        [a, b, _MARKS[segment.origin]]
        for (a, b), segment in rows
        if a < b and segment.origin in _MARKS
    ]


def _small(text: str) -> str:
    """In lower case, and of the same length."""
    return "".join(character.lower()[0] for character in text)
