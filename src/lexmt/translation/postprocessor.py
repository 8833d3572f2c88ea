"""Everything that happens to hypotheses after decoding."""

import json
from collections.abc import Sequence
from itertools import chain
from typing import Any

from lexmt.component import Component, Saved
from lexmt.text.restoration import Restoration
from lexmt.text.tokenise import Tokenisers
from lexmt.translation.hypothesis import Hypothesis, Translations, Tuned, best_run
from lexmt.translation.postprocess import Restorer


class Postprocessor:
    def __init__(
        self, tokenisers: Tokenisers, restoration: Restoration, components: Sequence[Component]
    ) -> None:
        self.text, self._components = Restorer(tokenisers, restoration), components

    def rewrite(self, hypotheses: Sequence[Hypothesis]) -> Sequence[Hypothesis]:
        for component in self._components:
            hypotheses = component.rewrite_output(hypotheses)
        return hypotheses


def postprocess_runs(
    shards: list[list[Any]],
    tuned: list[Tuned],
    tokenisers: Tokenisers,
    restoration: Restoration,
    components: list[Saved],
) -> Translations:
    """Each of the `shards` has the hypotheses of every tuning run for its part of a test set."""
    postprocessor = Postprocessor(
        tokenisers, restoration, [one.opened(tokenisers, 1) for one in components]
    )
    decoded = (list(map(Hypothesis.from_json, chain(*run))) for run in zip(*shards, strict=True))
    runs, best = list(map(postprocessor.rewrite, decoded)), best_run(tuned)
    # Runs often agree on a line, which is then finished once.
    keys = [[json.dumps(one) for one in run] for run in runs]
    distinct = dict(zip(chain(*keys), chain(*runs), strict=True))
    texts = dict(zip(distinct, postprocessor.text(list(distinct.values())), strict=True))
    return Translations([[texts[key] for key in run] for run in keys], best, list(runs[best]))
