"""The table of all scores."""

from collections.abc import Sequence
from pathlib import Path

from lexmt.evaluate.matches import share, term_matches
from lexmt.evaluate.summary import summarise
from lexmt.io.outputs import load_json, write_json, write_lines
from lexmt.report.tables import as_tsv, table_of


def tabulate(
    sets: list[list[str]],
    tuned_as: dict[str, str],
    seed: int,
    scores: list[Path],
    table: Path,
    summaries: Path,
    terms: Sequence[Path] = (),
) -> None:
    """`sets` are pairs and test sets, and `tuned_as` has each strategy and whose weights it has.

    `scores` go by set, then by strategy. `terms`, if there are any, go by set.
    """
    found, rows, paths = [], [], iter(scores)
    for number, (pair, testset) in enumerate(sets):
        scored = {strategy: load_json(next(paths)) for strategy in tuned_as}
        wanted = load_json(terms[number])["expected"] if terms else None
        for system in scored.values():
            matches = term_matches(wanted, system["outputs"]) if wanted else []
            system["row"] |= {
                "terms": len(matches) if wanted else None,
                "term_match": share(matches),
            }
        summary = {
            "pair": pair,
            "testset": testset,
            **summarise(scored, seed, tuned_as),
        }
        found.append(summary)
        signatures = {f"{name}_signature": text for name, text in summary["signatures"].items()}
        rows += [
            {"pair": pair, "strategy": strategy, "testset": testset, **row, **signatures}
            for strategy, row in summary["systems"].items()
        ]
    write_lines(table, as_tsv(table_of("scores", "", rows)))
    write_json(summaries, found)
