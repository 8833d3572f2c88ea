"""Which sentences are out of the corpus's domain. Each is judged by itself alone."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.keyed import Keyed
from lexmt.arrays.sentences import Sentences

if TYPE_CHECKING:
    from lexmt.engines.builtin.model import Model


class Domain(NamedTuple):
    """A sentence is out of it if the evidence of its tokens adds up to more than `threshold`."""

    by_run: list[float]  # for a token, by the length of the longest run from it that the corpus has
    by_word: Keyed
    threshold: float
    plain_inside: bool = True  # whether other sentences are left as the baseline takes them

    def lacks(self, text: Sentences, model: Model) -> Array:
        """bool [sentences]."""
        evidence = self.by_word.first_numbers(text.vocabulary, 0)[text.tokens].astype(float)
        if self.by_run:
            evidence += np.array(self.by_run)[model.longest_seen(text, len(self.by_run) - 1)]
        return np.add.reduceat(evidence[:-1], text.starts[:-1]) > self.threshold
