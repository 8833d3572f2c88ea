"""The lexicon's terms in a test set."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import polars as pl

from lexmt.corpus import read as corpora
from lexmt.evaluate.matches import expected_terms, searchable, searchable_references
from lexmt.io.files import write_json
from lexmt.io.tables import load_table
from lexmt.lexicon.denoise import kept
from lexmt.text.tokenise import folded, tokenisers

LONGEST = 8  # tokens


def find_terms(pair: str, text: dict[str, Any], lexicon: Path, corpus: Path, terms: Path) -> None:
    source, target = tokenisers(pair, text)
    test = corpora.load(corpus)
    lines = folded(source(test.source))
    entries = kept(load_table(lexicon, ["source_words", "target_words", "dropped_by"]))
    present = pl.col("source_words").str.extract(r"^(\S+)").is_in(lines.vocabulary)
    translations = defaultdict(list)
    for term, words, _ in entries.filter(present).rows():
        translations[term].append(searchable(words.split(" "), target.language))
    rows = zip(lines.words(), searchable_references(test.references, target), strict=True)
    write_json(terms, [expected_terms(*row, translations, LONGEST) for row in rows])
