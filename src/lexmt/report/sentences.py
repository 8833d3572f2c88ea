"""A test set's lines and all their translations, packed for the page's script."""

import base64
import gzip
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, repeat
from typing import Any

from lexmt import languages
from lexmt.corpus.read import Parallel
from lexmt.languages import Pair

MAX_LINES = 5000  # of each test set, so that the page can still be mailed
Marks = Sequence[Any]  # for each line, spans of its source's characters; or empty, for none


def shown_lines(
    texts: Sequence[str], scored: Mapping[str, Any], unknown: Marks = (), origins: Marks = ()
) -> list[Any]:
    """For each line: its translation, its score, its OOVs, and the marks of where its phrases came from."""
    rows: Iterable[Any] = zip(
        texts, scored["by_line"], unknown or repeat([]), origins or repeat([]), strict=False
    )
    return list(islice(rows, MAX_LINES))


def pack(
    pair: Pair,
    test: Parallel,
    systems: Mapping[str, Any],
    terms: Marks = (),
    expressions: Marks = (),
) -> str:
    """`systems` have their `shown_lines`. A line's translations lie together, and so compress well."""
    columns: list[Iterable[Any]] = [
        test.source,
        zip(*test.references, strict=True),
        terms or repeat([]),
    ]
    lines = zip(
        *columns, expressions or repeat([]), zip(*systems.values(), strict=True), strict=False
    )
    sides = [{"lang": code.replace("_", "-"), "dir": languages.direction(code)} for code in pair]
    return packed([*sides, list(systems), list(lines)])


def packed(value: Any) -> str:
    """As JSON, compressed, in Base64."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode()
