"""Transliteration: a phrase-based model of characters, learnt from the lexicon's own names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from lexmt import languages
from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, Sentences, encode, ids_of, look_up
from lexmt.engine.align.aligner import align
from lexmt.engine.align.links import Bitext
from lexmt.engine.decode.decoder import Decoder, Search
from lexmt.engine.lm.estimate import estimate
from lexmt.engine.lm.model import LanguageModel
from lexmt.engine.phrases.extract import FEATURES
from lexmt.engine.phrases.index import PhraseIndex, build_index, find_options
from lexmt.engine.tune.bleu import References
from lexmt.engine.tune.tuner import INITIAL_WEIGHTS, Schedule, Task, tune
from lexmt.languages import Pair

FEWEST, MOST = 200, 60_000  # name pairs to learn from
LONGEST = 25  # characters in a name
_HELD_OUT = 400  # names to tune on
_NAME_LETTER = 1.5  # times as frequent in names as in other words
_SEARCH = Search(pop_limit=30, distortion_limit=0, table_limit=10)
_PARTS = r"[^\s·•・‧-]+"


class NameModel(NamedTuple):
    lm: LanguageModel
    phrases: PhraseIndex
    weights: Array
    letters: list[str]  # those of the source language that are usual in names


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
    known, decoder = _decoder(model, dev.source, threads)
    if len(known) == 0:
        return model
    wanted = dev.target.take(known)
    spelt = ragged.starts_of(wanted.lengths), wanted.tokens[wanted.tokens != BOUNDARY]
    size = len(index.target_vocabulary)
    task = Task(
        decoder, (np.arange(size + 1), np.arange(size, dtype=np.int32)), References([spelt])
    )
    return model._replace(weights=tune(task, model.weights, _SEARCH, Schedule(3, 30), seed).weights)


def _name_letters(names: Iterable[str], common: Iterable[str]) -> list[str]:
    """Chinese spells foreign names with a few hundred characters, which is how they are told."""
    inside, outside = (Counter(chain.from_iterable(words)) for words in (names, common))
    scale = _NAME_LETTER * inside.total() / max(outside.total(), 1)
    return sorted(letter for letter, count in inside.items() if count > scale * outside[letter])


def _decoder(model: NameModel, names: Sentences, threads: int) -> tuple[Array, Decoder]:
    """For those of the names whose letters are all known, which are returned too."""
    ids = ids_of(model.phrases.source_vocabulary)
    strange = model.phrases.word_counts[names.tokens_in(ids)] == 0
    known = np.flatnonzero(ragged.row_sums(strange, names.starts) == 1)  # the boundary alone
    names = names.take(known)
    options = find_options(model.phrases, names.tokens_in(ids), threads)
    options = options.in_columns(range(len(FEATURES)), len(FEATURES))
    lm_ids = look_up(model.phrases.target_vocabulary, ids_of(model.lm.vocabulary))
    lm_words = lm_ids[options.phrases.words]
    return known, Decoder(names.starts, names.starts, options, model.lm.nodes, lm_words, threads)


def transliterate(
    model: NameModel, names: Sequence[str], size: int, threads: int
) -> dict[str, dict[str, float]]:
    """For each name that the model can spell: up to `size` spellings, and their scores."""
    known, decoder = _decoder(model, encode(names), threads)
    found = decoder.decode(model.weights, _SEARCH, size)
    starts, indices = found.words(decoder.phrases)
    letters = [
        model.phrases.target_vocabulary[letter]
        for letter in decoder.phrases.words[indices].tolist()
    ]
    spellings = ["".join(letters[a:b]) for a, b in pairwise(starts.tolist())]
    scores = (decoder.features(found) @ model.weights).tolist()
    rows = zip(known.tolist(), pairwise(found.sentences.tolist()), strict=True)
    return {names[row]: dict(zip(spellings[a:b], scores[a:b], strict=True)) for row, (a, b) in rows}
