"""The lexicon's terms in a test set."""

from collections import defaultdict
from itertools import chain
from pathlib import Path

import polars as pl

from lexmt.corpus.read import load_side
from lexmt.evaluate.matches import expected_terms, searchable, searchable_references
from lexmt.io.outputs import load_json, write_json
from lexmt.io.tables import load_table
from lexmt.languages import parse_pair
from lexmt.lexicon.denoise import kept
from lexmt.text.offsets import character_spans

LONGEST = 8  # tokens


def find_terms(pair: str, lexicon: Path, corpus: Path, tokens: Path, terms: Path) -> None:
    """Their expected translations and places, and all words of the set that have any entry."""
    language, test = parse_pair(pair).target, load_json(tokens)
    vocabulary = sorted(set(chain(*test["source"])))
    entries = load_table(lexicon, ["source_words", "target_words", "dropped_by"])
    entries = entries.filter(pl.col("source_words").str.split(" ").list.first().is_in(vocabulary))
    translations = defaultdict(list)
    for term, words, _ in kept(entries).rows():
        translations[term].append(searchable(words.split(" "), language))
    rows = zip(test["source"], searchable_references(test["references"], language), strict=True)
    found = [expected_terms(*row, translations, LONGEST) for row in rows]
    spans = map(character_spans, load_side(corpus, "source"), test["cased"], map(list, found))
    listed = set(entries["source_words"].to_list())
    expected = [list(line.values()) for line in found]
    covered = [word for word in vocabulary if word in listed]
    write_json(terms, {"expected": expected, "spans": list(spans), "covered": covered})
