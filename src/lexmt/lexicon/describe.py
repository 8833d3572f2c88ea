"""What the report shows of a lexicon: its way through the rules, and CED's scores."""

from typing import Any

import numpy as np
import polars as pl

from lexmt.lexicon.denoise import funnel

EXAMPLES = 3
BINS = 60


def describe_rules(lexicon: pl.DataFrame) -> dict[str, Any]:
    """The entries `read` and `kept`, and what each of the `rules` drops and leaves."""
    counts, rules = funnel(lexicon), []
    read = left = counts.pop("read")
    kept = counts.pop("kept")
    for rule, dropped in counts.items():
        left -= dropped
        rows = lexicon.filter(dropped_by=rule).select("source", "target")
        examples = rows.sample(min(EXAMPLES, dropped), seed=0).rows()
        rules.append({"rule": rule, "dropped": dropped, "left": left, "examples": examples})
    return {"read": read, "kept": kept, "rules": rules}


def describe_entropy(scores: pl.Series, selected: int) -> dict[str, Any]:
    """A histogram of the scores, and one of the lowest `selected`."""
    ordered = np.sort(scores.to_numpy())
    counts, edges = np.histogram(ordered, BINS)
    return {
        "low": edges[0],
        "high": edges[-1],
        "counts": counts.tolist(),
        "kept": np.histogram(ordered[:selected], edges)[0].tolist(),
        "cut": float(ordered[selected - 1]) if selected else None,
    }
