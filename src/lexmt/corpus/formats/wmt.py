"""A WMT XML test set. Test suites, and segments that lack one of the languages, are left out."""

from lexmt import languages
from lexmt.corpus.formats import Versions
from lexmt.io.source import Source
from lexmt.io.structured import elements, text_of
from lexmt.languages import Pair


def recognises(source: Source) -> bool:
    return source.mentions(r"<dataset\b")


def read(source: Source, pair: Pair) -> Versions:
    rows = []  # for each segment and language, its text in each version
    for document in elements(source, "doc"):
        segments: dict[str, tuple[list[str], list[str]]] = {}
        for version in () if document.get("testsuite") else document.iterchildren("src", "ref"):
            if (side := languages.side_of(version.get("lang", ""), pair)) is not None:
                for segment in version.iter("seg"):
                    segments.setdefault(segment.get("id"), ([], []))[side].append(text_of(segment))
        rows += [row for row in segments.values() if all(row)]
    one, other = ([row[side] for row in rows] for side in (0, 1))
    return _complete(one), _complete(other)


def _complete(segments: list[list[str]]) -> list[list[str]]:
    """Where a segment has fewer references than others, its last stands in for those it lacks."""
    count = max(map(len, segments), default=1)
    return [[texts[min(n, len(texts) - 1)] for texts in segments] for n in range(count)]
