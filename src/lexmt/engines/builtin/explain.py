"""What each phrase of a translation adds to its score."""

from collections.abc import Sequence

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY
from lexmt.engines.builtin.decode.decoder import Decoder, Derivations
from lexmt.engines.builtin.decode.structures import LN10
from lexmt.engines.builtin.lm.model import score_rows


def step_scores(
    decoder: Decoder, best: Derivations, names: Sequence[str], weights: Array
) -> list[dict[str, float]]:
    """For each step, its features that are not 0 and their weighted `total`.

    `best` has one derivation for each sentence. A step's values are those of the derivation up to it,
    less those up to the step before, so a sentence's steps add up to the score that the search gave it.
    """
    steps, firsts = np.arange(len(best.pairs)), best.starts[ragged.row_of(best.starts)]
    if not len(steps):
        return []
    sizes = steps - firsts + 1
    taken = ragged.expand(firsts, sizes)
    columns = (column[taken] for column in (best.positions, best.lengths, best.pairs))
    prefixes = Derivations(best.starts, ragged.starts_of(sizes), *columns)
    values = decoder.features(prefixes)
    # Only the last step ends the sentence for the language models.
    starts, indices = prefixes.words(decoder.phrases)
    last = np.isin(steps + 1, best.starts)
    for nodes, words, feature in decoder.scorers:
        unended = score_rows(nodes, BOUNDARY, words[indices], starts)
        values[:, feature] = np.where(last, values[:, feature], unended * LN10)
    values -= np.where((steps == firsts)[:, None], 0, np.roll(values, 1, axis=0))
    rows = np.column_stack([values @ weights, values]).round(4).tolist()
    return [
        {"total": total} | {name: value for name, value in zip(names, row, strict=True) if value}
        for total, *row in rows
    ]
