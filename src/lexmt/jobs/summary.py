"""The table of all scores."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from lexmt.evaluate.matches import share, term_matches
from lexmt.evaluate.significance import compare
from lexmt.io.files import load_json, write_table
from lexmt.strategies import BASELINE


def tabulate(
    systems: list[list[str]], seed: int, scores: list[Path], table: Path, terms: Sequence[Path] = ()
) -> None:
    """`systems` has the pair, strategy and test set of each of `scores`, and of `terms` if any."""
    found = {tuple(key): load_json(path) for key, path in zip(systems, scores, strict=True)}
    expected = dict(zip(found, map(cache(load_json), terms), strict=False))
    rows = []
    for (pair, strategy, testset), scored in found.items():
        row: dict[str, object] = {"pair": pair, "strategy": strategy, "testset": testset}
        row |= {k: f"{v:.2f}" if isinstance(v, float) else v for k, v in scored["row"].items()}
        wanted = expected.get((pair, strategy, testset))
        matches = term_matches(wanted, scored["outputs"]) if wanted else []
        row |= {
            "terms": len(matches) if wanted else "",
            "term_match": share(matches),
            "p_value": "",
        }
        if strategy != BASELINE:
            sides = (
                np.array(s["statistics"], float) for s in (scored, found[pair, BASELINE, testset])
            )
            row["p_value"] = f"{compare(next(sides), next(sides), seed).p_value:.3f}"
        rows.append(
            row | {f"{name}_signature": text for name, text in scored["signatures"].items()}
        )
    write_table(table, rows)
