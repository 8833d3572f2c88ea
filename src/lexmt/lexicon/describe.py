"""What the report shows of a lexicon: its way through the rules."""

from typing import Any

import polars as pl

from lexmt.lexicon.denoise import funnel

EXAMPLES = 3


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
