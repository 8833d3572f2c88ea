"""Learning to transliterate from the lexicon's own names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import polars as pl

from lexmt import languages
from lexmt.arrays.sentences import encode
from lexmt.components.guided.arrange import usable_entries
from lexmt.components.guided.names import LONGEST, SEARCH, NameModel, name_decoder
from lexmt.engines.builtin.align.aligner import align
from lexmt.engines.builtin.align.links import Bitext
from lexmt.engines.builtin.lm.estimate import estimate
from lexmt.engines.builtin.phrases.index import build_index
from lexmt.engines.builtin.tune.objective import Objective, speller
from lexmt.engines.builtin.tune.tuner import INITIAL_WEIGHTS, DevSet, Schedule, tune
from lexmt.languages import Pair

FEWEST, MOST = 200, 60_000  # name pairs to learn from
_HELD_OUT = 400  # names to tune on
_NAME_LETTER = 1.5  # times as frequent in names as in other words
_PARTS = r"[^\s·•・‧-]+"


def learn_names(lexicon: pl.LazyFrame, pair: Pair, seed: int, threads: int) -> NameModel | None:
    """There is no model if the lexicon has too few names."""
    entries = usable_entries(lexicon)
    if len(pairs := name_pairs(entries, pair)) < FEWEST:
        return None
    common = entries.filter(~pl.concat_str("source", "target").str.contains(r"\p{Lu}"))
    return train_names(pairs, common["source"], seed, threads)


def name_pairs(entries: pl.DataFrame, pair: Pair) -> list[tuple[str, str]]:
    """Names with as many parts on both sides, part by part. Capitals show which entries are names."""
    sides = {name: pl.col(name) for name in ("source", "target")}
    cased = [side.str.contains(r"\p{Lu}") for side in sides.values()]
    common = [side.str.contains(r"(^|\s)\p{Ll}") for side in sides.values()]
    names = entries.filter(pl.any_horizontal(cased) & ~pl.any_horizontal(common))
    names = names.select(side.str.to_lowercase().str.extract_all(_PARTS) for side in sides.values())
    size = sides["source"].list.len()
    names = names.filter(size == sides["target"].list.len()).sort(size == 1, maintain_order=True)
    own = [
        side.str.contains(f"^{languages.letters(code)}{{2,{LONGEST}}}$")
        for side, code in zip(sides.values(), pair, strict=True)
    ]
    parts = names.explode(*sides, empty_as_null=False).filter(own).unique(maintain_order=True)
    return parts.head(MOST).rows()


def train_names(
    pairs: Sequence[tuple[str, str]], common: Iterable[str], seed: int, threads: int
) -> NameModel:
    """`common` are words of the source language that are no names."""
    rows = np.random.default_rng(seed).permutation(len(pairs))
    held_out = min(_HELD_OUT, len(pairs) // 10)
    letters = [encode(side) for side in zip(*pairs, strict=True)]
    dev, train = (Bitext(*(side.take(r) for side in letters)) for r in np.split(rows, [held_out]))
    index = build_index(train, align(train, seed, threads), 4, threads)
    model = NameModel(
        estimate(train.target, 5, threads),
        index,
        np.array(list(INITIAL_WEIGHTS.values())),
        _name_letters((name for name, _ in pairs), common),
    )
    known, decoder = name_decoder(model, dev.source, threads)
    if len(known) == 0:
        return model
    objective = Objective("bleu", [dev.target.take(known)], index.target_vocabulary, speller(list))
    tuning_set = DevSet(decoder, objective)
    return model._replace(
        weights=tune(tuning_set, model.weights, SEARCH, Schedule(3, 30), seed).weights
    )


def _name_letters(names: Iterable[str], common: Iterable[str]) -> list[str]:
    """Chinese spells foreign names with a few hundred characters, which is how they are told."""
    inside, outside = (Counter(chain.from_iterable(words)) for words in (names, common))
    scale = _NAME_LETTER * inside.total() / max(outside.total(), 1)
    return sorted(letter for letter, count in inside.items() if count > scale * outside[letter])
