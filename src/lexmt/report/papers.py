"""The tables of Du, Way and Zydron (2016), and any that components add."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lexmt.evaluate.summary import Summary, gain_cells, label_of, mean_of, metric_of
from lexmt.languages import parse_pair
from lexmt.report.grid import Grid
from lexmt.report.tables import Table, table_of

Row = dict[str, Any]
_GAINS = ("gain", "gain_low", "gain_high", "p_adjusted")
_SCORES = ("bleu", "ter", "chrf", "chrf_pp", "bleu_mean", "bleu_sd")
_TITLES = {
    "data": "Sentences, words and distinct words",
    "dictionary": "The dictionary before and after denoising",
    "selection": "Entries selected by each method",
    "oovs": "The baseline's OOVs, and those that each system translated",
}


def paper_tables(
    summaries: Sequence[Summary], pairs: Mapping[str, Mapping[str, Any]]
) -> list[Table]:
    """Those for which the experiment has rows, and then the components' own."""
    titles, rows = dict(_TITLES), defaultdict(list)
    several = any(len(facts["lexicons"]) > 1 for facts in pairs.values())
    for pair, facts in pairs.items():
        for name, row in _rows_of_pair(facts, several):
            rows[name].append({"pair": pair, **row})
        for table in (table for one in facts["analyses"] for table in one.get("tables", ())):
            titles[table["name"]] = table["title"]
            rows[table["name"]] += [{"pair": pair, **row} for row in table["rows"]]
    varied = any(len(summary["groups"]) > 1 for summary in summaries)
    for summary in summaries:
        metric = metric_of(summary)
        titles["results"] = f"Each system's scores, and its gain in {metric.title}"
        columns = (*_SCORES, f"{metric.column}_mean", f"{metric.column}_sd", *_GAINS)
        for strategy, system in summary["systems"].items():
            key = {"pair": summary["pair"], "testset": summary["testset"], "strategy": strategy}
            against = {"against": summary["against"].get(strategy)} if varied else {}
            rows["results"].append(key | {name: system[name] for name in columns} | against)
            if system["oov_tokens"] is not None:
                rows["oovs"].append(key | _unknown_words(system))
    shown = {"results": results_for_readers(summaries, "the run that is best on dev")}
    return [table_of(n, title, rows[n], shown.get(n)) for n, title in titles.items() if rows[n]]


def results_for_readers(summaries: Sequence[Summary], shown_run: str) -> Grid:
    """No more columns than fit one column of a paper."""
    metric, rows = metric_of(summaries[0]), []
    keys = {
        k: title for k, title in (("pair", "Pair"), ("testset", "Test set")) if k in summaries[0]
    }
    others = {"chrf": "chrF"} if metric.column == "bleu" else {"bleu": "BLEU"}
    others["ter"] = "TER"
    for summary in summaries:
        for name, system in summary["systems"].items():
            names = [*(summary[key] for key in keys), " ".join(label_of(summary, name).split())]
            scores = [f"{system[column]:.2f}" for column in others]
            rows.append([*names, f"{mean_of(summary, name):.2f}", *gain_cells(system), *scores])
    note = (
        f"Gains are in {metric.title}, over the baseline unless another system is named, with 95% "
        "confidence intervals (CI). A star marks those that are significant at the 5% level, by a "
        "paired bootstrap, corrected for all comparisons on the test set."
    )
    if max(count for summary in summaries for count in summary["runs"].values()) > 1:
        note += (
            f" {metric.title} is the mean of the tuning runs, whose spread the intervals include. "
            f"The other scores are of {shown_run}."
        )
    header = [*keys.values(), "System", metric.title, "Gain", "CI", *others.values()]
    return Grid(header, rows, len(keys), note)


def uncovered_table(pair: str, facts: Mapping[str, Any]) -> Table:
    """The baseline's OOVs that no lexicon has, as a word list whose translations are left to fill in."""
    rows = [[word, "", str(count)] for word, count in facts["uncovered"]]
    grid = Grid([*parse_pair(pair), "count"], rows)
    return Table(f"uncovered.{pair}", "", grid, grid)


def _rows_of_pair(facts: Mapping[str, Any], several_lexicons: bool) -> Iterator[tuple[str, Row]]:
    for name, sides in facts["sizes"].items():
        yield from (("data", {"set": name, **side}) for side in sides)
    for lexicon in facts["lexicons"]:
        key = {"lexicon": lexicon["title"]} if several_lexicons else {}
        yield "dictionary", {**key, "before": lexicon["read"], "after": lexicon["kept"]}
        for method, count in lexicon["selected"].items():
            yield (
                "selection",
                {
                    **key,
                    "method": method,
                    "entries": count,
                    "percent": 100 * count / lexicon["kept"],
                },
            )


def _unknown_words(system: Mapping[str, Any]) -> Row:
    found, translated = system["oov_tokens"], system["oov_translated"]
    return {
        "oovs": found,
        "translated": translated,
        "percent": 100 * translated / found if found else None,
        "as_in_reference": system["oov_right"],
    }
