"""The text that the language model and the aligner are trained on."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexmt.arrays.sentences import Sentences, concatenate
from lexmt.component import Saved
from lexmt.corpus.clean import usable
from lexmt.engines.builtin.align.links import Bitext
from lexmt.engines.builtin.lm.estimate import estimate, rounded
from lexmt.engines.builtin.lm.model import LanguageModel
from lexmt.errors import InputError
from lexmt.text.tokenise import Tokenisers
lazy from lexmt.lexicon.appended import appended_words

log = logging.getLogger(__name__)


def _with_entries(
    texts: Sequence[Sentences], tables: Sequence[Path], side: str, tokenisers: Tokenisers
) -> Sentences:
    if not tables:
        return concatenate(texts)
    return concatenate([*texts, appended_words(tables, side, tokenisers)])


def modelled_text(words: list[Sentences], added: list[Path], tokenisers: Tokenisers) -> Sentences:
    text = _with_entries(words, added, "target", tokenisers)
    return text.take(np.flatnonzero(text.lengths))


def language_model(
    words: list[Sentences], added: list[Path], tokenisers: Tokenisers, order: int, threads: int
) -> LanguageModel:
    return rounded(estimate(modelled_text(words, added, tokenisers), order, threads))


def training_pairs(
    words: dict[str, Sentences],
    added: list[Path],
    components: list[Saved],
    tokenisers: Tokenisers,
    max_length: int,
    max_ratio: float,
) -> Bitext:
    """The corpus and the `added` tables, with the components' source units joined, and cleaned."""
    source, target = (
        _with_entries([words[side]], added, side, tokenisers) for side in ("source", "target")
    )
    for saved in components:
        source, _ = source.joined(*saved.opened(tokenisers, 1).source_units(source))
    rows, dropped = usable(source.lengths, target.lengths, max_length, max_ratio)
    causes = ", ".join(f"{cause} {count:,}" for cause, count in dropped.items())
    if len(rows) == 0:
        raise InputError(f"No training pair is left after cleaning. Dropped: {causes}.")
    log.info("%s pairs kept; dropped: %s", f"{len(rows):,}", causes)
    return Bitext(source.take(rows).compact(), target.take(rows).compact())
