"""Scores and the answer, for a terminal of 80 columns."""

from collections.abc import Iterator, Mapping, Sequence

from tabulate import tabulate

from lexmt.evaluate.answer import answers, caveats
from lexmt.evaluate.significance import METRICS
from lexmt.evaluate.summary import Summary, cells, gain_cells, label_of, mean_of, metric_of
from lexmt.terminal import WIDTH, printable, wrapped

LEGEND = "A star marks a significant gain or loss, and ± gives its 95% interval."
_GAP = 2  # between columns


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first row is the heading. The first column has names, which wrap to leave room for the figures."""
    names, *figures = (column for column in zip(*rows, strict=True) if any(column[1:]))
    room = WIDTH - sum(_GAP + max(map(len, column)) for column in figures)
    text = tabulate(
        zip(
            ("\n".join(wrapped(name, width=room, split=True)) for name in names),
            *figures,
            strict=True,
        ),
        tablefmt="plain",
        disable_numparse=True,
        colalign=["left", *["right"] * len(figures)],
    )
    return [line.rstrip() for line in text.split("\n")]


def gains_table(summary: Summary, title: str) -> list[str]:
    metric = metric_of(summary)
    others = {one.column: one.title for one in METRICS.values() if one != metric} | {"ter": "TER"}
    rows = [[title, metric.title, "Gain", "p", *others.values(), "Terms"]]
    for name, row in summary["systems"].items():
        cell, (gain, margin) = cells(row), gain_cells(row)
        rows.append(
            [
                label_of(summary, name),
                f"{mean_of(summary, name):.2f}",
                f"{gain}{' ' * (not gain.endswith('*'))} {margin}".strip(),
                cell["p_adjusted"],
                *(cell[column] for column in others),
                "" if row.get("term_match") is None else f"{row['term_match']:.1%}",
            ]
        )
    return table(rows)


def experiment_lines(summaries: list[Summary], strategies: Mapping[str, str]) -> Iterator[str]:
    """What each of the `strategies` is, their scores, and last the answer, which so stays in sight."""
    for name, description in strategies.items():
        yield from wrapped(f"{name}: {description}", later="  ")
    for one in summaries:
        yield from ("", *gains_table(one, f"{one['pair']} {one['testset']}"))
    if any(one["groups"] for one in summaries):
        yield from ("", LEGEND)
    for caveat in caveats(summaries):
        yield from wrapped(caveat)
    found = answers(summaries)
    for pair, _, findings in found:
        for testset, paragraphs in findings.items():
            yield from ("", printable(f"{pair}, {testset}:"))
            yield from (line for text in paragraphs for line in wrapped(text, "- ", "  "))
    yield ""
    for pair, advice, _ in found:
        yield from wrapped(f"{pair}: {advice}", later="  ")
