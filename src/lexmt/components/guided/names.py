"""Transliteration: spelling unknown names with a phrase-based model of characters."""

from collections.abc import Sequence
from itertools import compress, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexmt.arrays import Array, ragged, store
from lexmt.arrays.keyed import Keyed
from lexmt.arrays.sentences import Sentences, encode, ids_of, look_up
from lexmt.components.adapt.capitals import COMMON
from lexmt.components.adapt.unknown import Candidates
from lexmt.engines.builtin.batch import Batch
from lexmt.engines.builtin.decode.decoder import Decoder, Scorer, Search
from lexmt.engines.builtin.lm.model import LanguageModel
from lexmt.engines.builtin.phrases.extract import FEATURES
from lexmt.engines.builtin.phrases.index import PhraseIndex, find_options
from lexmt.engines.builtin.phrases.migrate import index_of_format_1
from lexmt.translation.hypothesis import TRANSLITERATION

LONGEST = 25  # characters in a name
SEARCH = Search(pop_limit=30, distortion_limit=0, table_limit=10)
_SPELLINGS, _TRIED = 3, 30  # of a name: the best are added, and any of the others that is a word


class NameModel(NamedTuple):
    lm: LanguageModel
    phrases: PhraseIndex
    weights: Array
    letters: list[str]  # those of the source language that are usual in names


def open_model(folder: Path) -> NameModel | None:
    return store.load(NameModel, folder) if (folder / "lm").exists() else None


def model_of_format_1(folder: Path) -> NameModel | None:
    if not (folder / "lm").exists():
        return None
    return store.load(NameModel, folder, phrases=index_of_format_1(folder / "phrases"))


def name_decoder(model: NameModel, names: Sentences, threads: int) -> tuple[Array, Decoder]:
    """For those of the names whose letters are all known, which are returned too."""
    ids = ids_of(model.phrases.source_vocabulary)
    strange = model.phrases.word_counts[names.tokens_in(ids)] == 0
    known = np.flatnonzero(ragged.row_sums(strange, names.starts) == 1)  # the boundary alone
    names = names.take(known)
    options = find_options(model.phrases, names.tokens_in(ids), threads)
    options = options.in_columns(range(len(FEATURES)), len(FEATURES))
    lm_ids = look_up(model.phrases.target_vocabulary, ids_of(model.lm.vocabulary))
    lm_words = lm_ids[options.phrases.words]
    return known, Decoder(
        names.starts, names.starts, options, [Scorer(model.lm.nodes, lm_words)], threads
    )


def transliterate(
    model: NameModel, names: Sequence[str], size: int, threads: int
) -> dict[str, dict[str, float]]:
    """For each name that the model can spell: up to `size` spellings, and their scores."""
    known, decoder = name_decoder(model, encode(names), threads)
    found = decoder.decode(model.weights, SEARCH, size)
    starts, indices = found.words(decoder.phrases)
    letters = [
        model.phrases.target_vocabulary[letter]
        for letter in decoder.phrases.words[indices].tolist()
    ]
    spellings = ["".join(letters[a:b]) for a, b in pairwise(starts.tolist())]
    scores = (decoder.features(found) @ model.weights).tolist()
    rows = zip(known.tolist(), pairwise(found.sentences.tolist()), strict=True)
    return {names[row]: dict(zip(spellings[a:b], scores[a:b], strict=True)) for row, (a, b) in rows}


def add_spellings(
    batch: Batch,
    model: NameModel,
    candidates: Candidates,
    spaced: bool,
    real_words: Keyed,
    threads: int,
) -> None:
    usual = set(model.letters)
    names = [
        word.lower() if case != COMMON and not word.isupper() else ""
        for word, case in zip(candidates.words, candidates.cases, strict=True)
    ]
    wanted = {
        name
        for name in names
        if 1 < len(name) <= LONGEST
        and (spaced or 2 * sum(letter in usual for letter in name) > len(name))
    }
    spellings = transliterate(model, sorted(wanted), _TRIED, threads)
    tried = [text for found in spellings.values() for text in found if len(text) > 1]
    real = set(compress(tried, real_words.has(tried)))
    choices, scores = [], []
    for found in (spellings.get(name, {}) for name in names):
        texts = [text for rank, text in enumerate(found) if rank < _SPELLINGS or text in real]
        choices.append([[text.capitalize()] for text in texts])
        scores += [found[text] - found[texts[0]] for text in texts]
    spans = candidates.positions, candidates.lengths
    batch.add_choices(*spans, choices, TRANSLITERATION, spelt=1, spelling=np.array(scores))
