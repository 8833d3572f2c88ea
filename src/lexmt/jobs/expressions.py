"""The three lexicons of multiword expressions."""

import logging
from pathlib import Path
from typing import Any

import numpy as np

from lexmt.arrays import store
from lexmt.corpus.read import load_side
from lexmt.engine.phrases.index import PhraseIndex
from lexmt.errors import InputError
from lexmt.io.source import Source
from lexmt.languages import parse_pair
from lexmt.mwe.listed import from_list, from_wordnet, listed_expressions
from lexmt.mwe.match import Expressions
from lexmt.system.expressions.frequent import frequent_ngrams
from lexmt.system.expressions.learned import learn
from lexmt.text.lemmas import lemma_table
from lexmt.text.tokenise import folded, tokenisers

log = logging.getLogger(__name__)


def _save(found: Expressions, folder: Path) -> None:
    log.info("%s expressions", f"{len(np.unique(found.entries)):,}")
    store.save(found, folder)


def listed(
    pair: str,
    text: dict[str, Any],
    wordnet: list[dict[str, Any]],
    lists: list[dict[str, Any]],
    lexicon: Path,
) -> None:
    entries = [entry for spec in wordnet for entry in from_wordnet(Path(spec["path"]))]
    entries += [entry for spec in lists for entry in from_list(Source.from_config(spec))]
    found = listed_expressions(entries, tokenisers(pair, text).source)
    if not len(found.entries):
        raise InputError(f"{[*lists, *wordnet][0]['path']}: it has no expression of several words.")
    _save(found, lexicon)


def ngrams(
    pair: str, text: dict[str, Any], phrases: Path, corpora: list[Path], lexicon: Path, threads: int
) -> None:
    sets = [folded(tokenisers(pair, text).source(load_side(path, "source"))) for path in corpora]
    _save(frequent_ngrams(store.load(PhraseIndex, phrases), sets, threads), lexicon)


def learned(pair: str, phrases: Path, lexicon: Path, listed: Path | None = None) -> None:
    known = store.load(Expressions, listed) if listed else None
    lemmas = lemma_table(parse_pair(pair).source)
    _save(learn(store.load(PhraseIndex, phrases), lemmas, known), lexicon)
