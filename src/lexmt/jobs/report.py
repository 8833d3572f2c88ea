"""The report and the tables, from what the other jobs found."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences
from lexmt.corpus import read as corpora
from lexmt.experiment.logs import stage_costs
from lexmt.io.outputs import load_json, write_lines
from lexmt.languages import parse_pair
from lexmt.report.page import Section, write_page
from lexmt.report.papers import paper_tables
from lexmt.report.provenance import provenance
from lexmt.report.sentences import pack
from lexmt.report.tables import Table, as_tsv, write_exports

UNCOVERED = 1000  # words that are listed for each pair
Files = Mapping[str, Any]  # paths, as the workflow's `report_files` lays them out


def report(
    files: Mapping[str, Files], made_by: dict[str, Any], summaries: Path, page: Path, tables: Path
) -> None:
    found = load_json(summaries)
    pairs = {pair: _facts(pair, paths) for pair, paths in files.items()}
    sections = [_section(summary, files[summary["pair"]]) for summary in found]
    papers = paper_tables(found, pairs)
    origin = provenance(made_by, Path.cwd().parent)
    write_page(page, sections, papers, pairs=pairs, costs=stage_costs(), provenance=origin)
    tables.mkdir()
    for table in papers:
        write_exports(table, tables)
    for table in (facts["uncovered"] for facts in pairs.values()):
        write_lines(tables / f"{table.name}.tsv", as_tsv(table))


@cache
def _load(path: str | None) -> Any:
    return load_json(Path(path)) if path else {}


def _facts(pair: str, files: Files) -> dict[str, Any]:
    sizes = {"train": [store.load(Sentences, Path(path)).sizes for path in files["words"]]}
    sizes |= {name: _load(path)["sizes"] for name, path in files["tokens"].items()}
    return {
        "sizes": {
            name: [
                {"language": code, **side}
                for code, side in zip(parse_pair(pair), sides, strict=True)
            ]
            for name, sides in sizes.items()
        },
        "lexicon": _load(files["lexicon"]),
        "expressions": _load(files["expressions"]).get("tables", {}),
        "curves": {
            name: [_load(run)["curve"] for run in runs] for name, runs in files["tuned"].items()
        },
        "uncovered": _uncovered(pair, files),
    }


def _uncovered(pair: str, files: Files) -> Table:
    """The baseline's OOVs, as a word list whose translations are left to fill in."""
    counts: Counter[str] = Counter()
    for test in files["tests"].values():
        covered = set(_load(test["terms"]).get("covered", ()))
        unknown = _load(test["details"][0])["unknown"]
        counts.update({w: n for w, n in unknown.items() if w[0].isalpha() and w not in covered})
    rows = [[word, "", str(count)] for word, count in counts.most_common(UNCOVERED)]
    return Table(f"uncovered.{pair}", "", [*parse_pair(pair), "count"], rows)


def _section(summary: dict[str, Any], files: Files) -> Section:
    pair, testset = summary["pair"], summary["testset"]
    test = files["tests"][testset]
    details = dict(zip(summary["systems"], map(_load, test["details"]), strict=True))
    sentences = pack(
        parse_pair(pair),
        corpora.load(Path(test["corpus"])),
        [system["lines"] for system in details.values()],
        _load(test["terms"]).get("spans", ()),
        _load(files["expressions"]).get("spans", {}).get(testset, ()),
    )
    accuracy = {name: system["accuracy"] for name, system in details.items()}
    return Section(f"{pair}, {testset}", summary, accuracy, sentences)
