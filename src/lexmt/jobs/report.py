"""The score table, the papers' tables and the report, from what the other stages found."""

from pathlib import Path
from typing import Any, NamedTuple

lazy import polars as pl

from lexmt.corpus.read import Parallel
from lexmt.evaluate.summary import Summary
from lexmt.io.outputs import write_lines
from lexmt.languages import parse_pair
from lexmt.report.costs import stage_costs
from lexmt.report.page import Section, write_page
from lexmt.report.papers import paper_tables, uncovered_table
from lexmt.report.sentences import pack
from lexmt.report.sweeps import sweep_curves
from lexmt.report.tables import as_tsv, table_of, write_exports
from lexmt.stages.calls import load
lazy from lexmt.report.dropped import write_dropped

Facts = dict[str, Any]


def write_scores(summaries: list[Summary], out: Path) -> None:
    rows = []
    for summary in summaries:
        signatures = {f"{name}_signature": text for name, text in summary["signatures"].items()}
        for strategy, row in summary["systems"].items():
            key = {"pair": summary["pair"], "strategy": strategy, "testset": summary["testset"]}
            gain_of = {"against": summary["against"].get(strategy), "metric": summary["metric"]}
            rows.append(key | row | signatures | gain_of | _lexicons_share(summary, strategy))
    write_lines(out, as_tsv(table_of("scores", "", rows)))


def _lexicons_share(summary: Summary, strategy: str) -> Facts:
    gap = summary["over_control"].get(strategy, {})
    figures = {
        f"lexicon_{name}": gap.get(name) for name in ("gain", "gain_low", "gain_high", "p_adjusted")
    }
    return {"without_lexicon": summary["controls"][strategy] if gap else None, **figures}


def write_tables(
    summaries: list[Summary],
    pairs: dict[str, Facts],
    lexicons: dict[str, dict[str, Path]],
    out: Path,
) -> None:
    """`lexicons` are those of each pair that uses any, by their titles."""
    out.mkdir()
    for pair, paths in lexicons.items():
        _write_dropped(paths, out / f"dropped.{pair}.tsv")
    for table in paper_tables(summaries, pairs):
        write_exports(table, out)
    for table in (uncovered_table(pair, facts) for pair, facts in pairs.items()):
        write_lines(out / f"{table.name}.tsv", as_tsv(table))


def _write_dropped(lexicons: dict[str, Path], path: Path) -> None:
    write_dropped({title: load(pl.LazyFrame, one) for title, one in lexicons.items()}, path)


class ShownSet(NamedTuple):
    test: Parallel
    terms: Facts | None
    details: dict[str, Facts]  # of each system


def write_report(
    summaries: list[Summary],
    pairs: dict[str, Facts],
    tests: list[ShownSet],
    sweeps: list[Facts],
    strategies: dict[str, str],
    origin: Facts,
    benchmarks: dict[str, list[Path]],
    templates: Path,
    out: Path,
) -> None:
    """`tests` go as `summaries` do. `templates` is an argument so that a change to one is noticed."""
    sections = [
        _section(s, test, pairs[s["pair"]], sweeps)
        for s, test in zip(summaries, tests, strict=True)
    ]
    tables = paper_tables(summaries, pairs)
    pairs = {
        pair: facts | {"uncovered": uncovered_table(pair, facts)} for pair, facts in pairs.items()
    }
    dropped = {
        f"{pair}, {lexicon['title']}": lexicon
        for pair, facts in pairs.items()
        for lexicon in facts["lexicons"]
        if lexicon["dropped"]
    }
    write_page(
        out,
        sections,
        tables,
        pairs=pairs,
        strategies=strategies,
        dropped=dropped,
        costs=stage_costs(benchmarks),
        provenance=origin,
    )


def _section(summary: Summary, shown: ShownSet, facts: Facts, sweeps: list[Facts]) -> Section:
    pair, testset = summary["pair"], summary["testset"]
    marked = next((one["spans"][testset] for one in facts["analyses"] if "spans" in one), ())
    lines = {name: system["lines"] for name, system in shown.details.items()}
    sentences = pack(
        parse_pair(pair), shown.test, lines, shown.terms["spans"] if shown.terms else (), marked
    )
    accuracy = {name: system["accuracy"] for name, system in shown.details.items()}
    return Section(
        f"{pair}, {testset}", summary, accuracy, sentences, sweep_curves(sweeps, summary)
    )
