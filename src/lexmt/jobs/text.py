"""Reading and tokenising the corpora."""

from pathlib import Path
from typing import Any

from lexmt.arrays import store
from lexmt.corpus.read import load_side, read_corpora
from lexmt.io.files import write_json
from lexmt.languages import parse_pair
from lexmt.text.case import learn_casing
from lexmt.text.tokenise import TextSettings, Tokeniser, folded


def read_corpus(pair: str, specs: list[dict[str, Any]], corpus: Path) -> None:
    read_corpora(specs, parse_pair(pair)).save(corpus)


def tokenise(
    pair: str, side: str, text: dict[str, Any], corpus: Path, words: Path, casing: Path
) -> None:
    language = getattr(parse_pair(pair), side)
    cased = Tokeniser(language, TextSettings(**text))(load_side(corpus, side))
    lower = folded(cased)
    store.save(lower, words)
    write_json(casing, learn_casing(cased, lower))
