"""The tables of Du, Way and Zydron (2016), and of Carpuat and Diab (2010)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lexmt.evaluate.summary import Summary
from lexmt.report.tables import Table, table_of

Row = dict[str, Any]
_GAINS = ("gain", "gain_low", "gain_high", "p_adjusted")
_SCORES = ("bleu", "ter", "chrf", "bleu_mean", "bleu_sd", *_GAINS)
_TITLES = {
    "data": "Sentences, words and distinct words",
    "dictionary": "The dictionary before and after denoising",
    "selection": "Entries selected by each method",
    "oovs": "OOVs, and those that the lexicon translated",
    "results": "BLEU and TER of each system",
    "mwe-counts": "Multiword expressions in the test sets",
    "mwe-overlap": "Expressions that two lexicons share",
    "mwe-scores": "Scores on the sentences that have an expression",
    "mwe-effects": "Sentences that the static and the dynamic method help or hurt",
}


def paper_tables(
    summaries: Sequence[Summary], pairs: Mapping[str, Mapping[str, Any]]
) -> list[Table]:
    """Those for which the experiment has rows."""
    rows: dict[str, list[Row]] = {name: [] for name in _TITLES}
    for pair, facts in pairs.items():
        for name, row in _rows_of_pair(facts):
            rows[name].append({"pair": pair, **row})
    for summary in summaries:
        for strategy, system in summary["systems"].items():
            key = {"pair": summary["pair"], "testset": summary["testset"], "strategy": strategy}
            rows["oovs"].append(key | _unknown_words(system))
            rows["results"].append(key | {name: system[name] for name in _SCORES})
    return [table_of(name, _TITLES[name], found) for name, found in rows.items() if found]


def _rows_of_pair(facts: Mapping[str, Any]) -> Iterator[tuple[str, Row]]:
    for name, sides in facts["sizes"].items():
        yield from (("data", {"set": name, **side}) for side in sides)
    if lexicon := facts["lexicon"]:
        yield "dictionary", {"before": lexicon["read"], "after": lexicon["kept"]}
        for method, count in lexicon["selected"].items():
            share = 100 * count / lexicon["kept"]
            yield "selection", {"method": method, "entries": count, "percent": share}
    for name, found in facts["expressions"].items():
        yield from ((f"mwe-{name}", row) for row in found)


def _unknown_words(system: Mapping[str, Any]) -> Row:
    found, translated = system["oov_tokens"], system["oov_translated"]
    return {
        "oovs": found,
        "translated": translated,
        "percent": 100 * translated / found if found else None,
        "as_in_reference": system["oov_right"],
    }
