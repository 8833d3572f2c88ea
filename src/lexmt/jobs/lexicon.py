"""Reading and denoising a pair's lexicons."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences
from lexmt.io.outputs import load_json, write_json
from lexmt.io.source import Source
from lexmt.io.tables import load_table, save_table
from lexmt.languages import parse_pair
from lexmt.lexicon import denoise as denoising
from lexmt.lexicon.describe import describe_entropy, describe_rules
from lexmt.lexicon.lookup import one_best, usual_capitals
from lexmt.lexicon.read import read_lexicons
from lexmt.text.case import Casing
from lexmt.text.tokenise import tokenisers

log = logging.getLogger(__name__)


def ingest(pair: str, specs: list[dict[str, Any]], leave_out: list[str], raw: Path) -> None:
    sources = [Source.from_config(spec) for spec in specs]
    save_table(read_lexicons(sources, parse_pair(pair), leave_out), raw)


def denoise(
    pair: str, text: dict[str, Any], rules: dict[str, bool], raw: Path, lexicon: Path
) -> None:
    table = denoising.denoise(load_table(raw), tokenisers(pair, text), rules)
    funnel = denoising.funnel(table)
    log.info(", ".join(f"{name} {count:,}" for name, count in funnel.items()))
    save_table(table, lexicon)


def rank_words(lexicon: Path, table: Path) -> None:
    save_table(one_best(load_table(lexicon, ["source_words", "target"])), table)


def case_entries(lexicon: Path, words: Path, casing: Path, extended: Path) -> None:
    """The corpus's casing, with the lexicon's for the words that only it has."""
    entries = denoising.kept(load_table(lexicon, ["target_cased", "dropped_by"]))
    own = Casing(*load_json(casing))
    capitals = usual_capitals(entries, store.load(Sentences, words).vocabulary)
    write_json(extended, own._replace(usual=capitals | own.usual))


def describe(
    lexicon: Path, facts: Path, selections: Sequence[Path] = (), scores: Path | None = None
) -> None:
    """`selections` are named after their methods. `scores` are those of `ced`."""
    found = describe_rules(load_table(lexicon, ["source", "target", "dropped_by"]))
    selected = {path.stem: len(load_table(path, ["source_words"])) for path in selections}
    entropy = scores and describe_entropy(load_table(scores, ["score"])["score"], selected["ced"])
    write_json(facts, found | {"selected": selected, "entropy": entropy})
