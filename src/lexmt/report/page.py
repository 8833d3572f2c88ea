"""Filling the page's templates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2

from lexmt.evaluate import answer
from lexmt.evaluate import summary as summaries
from lexmt.evaluate.accuracy import BUCKETS
from lexmt.io.outputs import write_lines
from lexmt.report.sentences import MAX_LINES, packed
from lexmt.report.tables import EXPORTS, Table

MARK = b"<title>lexmt report</title>"


class Section(NamedTuple):
    """One test set."""

    title: str
    summary: summaries.Summary
    accuracy: dict[str, list[float | None]]  # each system's `word_accuracy`
    sentences: str  # packed
    curves: Sequence[dict[str, Any]] = ()  # of the sweeps


def write_page(
    path: Path, sections: Sequence[Section], tables: Sequence[Table], **facts: Any
) -> None:
    """An experiment also has the `facts` `pairs`, `strategies`, `dropped`, `costs` and `provenance`."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("lexmt.report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        answer=answer,
        summaries=summaries,
        download=_download,
        BUCKETS=BUCKETS,
        EXPORTS=EXPORTS,
        MAX_LINES=MAX_LINES,
    )
    templates.filters |= {
        "grouped": "{:,}".format,
        "signed": "{:+z.2f}".format,
        "place": _place,
        "packed": packed,
    }
    metric = summaries.metric_of(sections[0].summary)
    page = templates.get_template("page.html").render(
        sections=sections, tables=tables, metric=metric, **facts
    )
    write_lines(path, [page])


def _place(value: float, low: float, high: float) -> str:
    """How far along an axis, in percent."""
    return f"{100 * (value - low) / (high - low or 1):.2f}"


def _download(table: Table, ending: str) -> str:
    text = "".join(f"{line}\n" for line in EXPORTS[ending](table))
    return f"data:text/plain;charset=utf-8,{quote(text)}"
