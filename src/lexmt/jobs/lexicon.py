"""Reading and denoising a pair's lexicons."""

import logging
from pathlib import Path
from typing import Any

from lexmt.io.files import write_json
from lexmt.io.source import Source
from lexmt.io.tables import load_table, save_table
from lexmt.languages import parse_pair
from lexmt.lexicon import denoise as denoising
from lexmt.lexicon.lookup import one_best
from lexmt.lexicon.read import read_lexicons
from lexmt.text.tokenise import tokenisers

log = logging.getLogger(__name__)


def ingest(pair: str, specs: list[dict[str, Any]], leave_out: list[str], raw: Path) -> None:
    save_table(
        read_lexicons([Source.from_config(s) for s in specs], parse_pair(pair), leave_out), raw
    )


def denoise(
    pair: str, text: dict[str, Any], rules: dict[str, bool], raw: Path, lexicon: Path, counts: Path
) -> None:
    table = denoising.denoise(load_table(raw), tokenisers(pair, text), rules)
    funnel = denoising.funnel(table)
    log.info(", ".join(f"{name} {count:,}" for name, count in funnel.items()))
    save_table(table, lexicon)
    write_json(counts, funnel)


def rank_words(lexicon: Path, table: Path) -> None:
    save_table(one_best(load_table(lexicon, ["source_words", "target"])), table)
