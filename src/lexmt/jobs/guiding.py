"""The guide of `guided`, and the empty one of `control`."""

from pathlib import Path

import polars as pl

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences, concatenate
from lexmt.engine.phrases.index import PhraseIndex
from lexmt.io.outputs import load_json, write_json
from lexmt.io.tables import load_table
from lexmt.languages import parse_pair
from lexmt.system.guided.build import COLUMNS, build_guide, known_pairs
from lexmt.text.case import Casing


def guide(
    pair: str,
    switches: dict[str, bool],
    seed: int,
    words: list[Path],
    phrases: Path,
    casing: Path,
    guide: Path,
    threads: int,
    lexicon: Path | None = None,
) -> None:
    entries = load_table(lexicon, list(COLUMNS)) if lexicon else pl.DataFrame(schema=COLUMNS)
    build_guide(
        entries,
        parse_pair(pair),
        concatenate([store.load(Sentences, path) for path in words]),
        store.load(PhraseIndex, phrases),
        Casing(*load_json(casing)),
        switches,
        seed,
        threads,
        guide,
    )


def priors(lexicon: Path, priors: Path) -> None:
    write_json(priors, known_pairs(load_table(lexicon, list(COLUMNS))))
