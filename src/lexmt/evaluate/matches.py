"""Direct measures: whether unknown words and lexicon terms came out as in the reference.

Both compare the engine's words, so they ignore case, and spaces where the language has none.
"""

from collections.abc import Iterable, Sequence

from lexmt import languages
from lexmt.text.tokenise import fold
from lexmt.translation.hypothesis import Segment


def searchable(words: Iterable[str], language: str) -> str:
    """A string in which `in` finds runs of whole words."""
    return f" {' '.join(words)} " if languages.has_spaces(language) else "".join(words)


def words_of(segments: Iterable[Segment]) -> list[str]:
    return [fold(word) for segment in segments for word in segment.words]


def searchable_references(references: Sequence[Sequence[list[str]]], language: str) -> list[str]:
    """From each version's words: for each line, all its references in one string."""
    rows = zip(*references, strict=True)
    return ["\n".join(searchable(words, language) for words in row) for row in rows]


def expected_terms(
    words: Sequence[str], reference: str, translations: dict[str, list[str]], longest: int
) -> dict[tuple[int, int], list[str]]:
    """For the span of each lexicon term, by longest match: its translations that the reference uses.

    A term for which the reference uses none says nothing of a system, and is left out.
    """
    found, start = {}, 0
    while start < len(words):
        spans = (
            " ".join(words[start:stop])
            for stop in range(min(len(words), start + longest), start, -1)
        )
        term = next((span for span in spans if span in translations), "")
        stop = start + term.count(" ") + 1
        if used := [text for text in translations.get(term, ()) if text in reference]:
            found[start, stop] = used
        start = stop
    return found


def term_counts(
    expected: Sequence[Sequence[Sequence[str]]], outputs: Sequence[str]
) -> list[tuple[int, int]]:
    """For each line: the terms that its output has, and those that are expected."""
    return [
        (sum(any(text in output for text in used) for used in terms), len(terms))
        for terms, output in zip(expected, outputs, strict=True)
    ]


def share(matches: Sequence[bool]) -> float | None:
    return sum(matches) / len(matches) if matches else None
