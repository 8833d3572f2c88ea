"""The lexicons' terms in a test set."""

from collections import defaultdict
from itertools import chain
from typing import Any

import polars as pl

from lexmt.corpus.read import Parallel
from lexmt.evaluate.matches import expected_terms, searchable, searchable_references
from lexmt.evaluate.tokens import SetTokens
from lexmt.languages import Pair
from lexmt.lexicon.denoise import kept
from lexmt.text.offsets import character_spans

LONGEST = 8  # tokens


def find_terms(
    lexicons: list[pl.LazyFrame], test: Parallel, tokens: SetTokens, pair: Pair
) -> dict[str, Any]:
    """Their `expected` translations and their `spans`, and the set's words that any entry has `covered`."""
    vocabulary = sorted(set(chain(*tokens.source)))
    columns = "source_words", "target_words", pl.col("dropped_by").cast(pl.String)
    occurs = pl.col("source_words").str.split(" ").list.first().is_in(vocabulary)
    entries = pl.concat(lexicon.select(*columns).filter(occurs) for lexicon in lexicons).collect()
    translations = defaultdict(list)
    for term, words, _ in kept(entries).rows():
        translations[term].append(searchable(words.split(" "), pair.target))
    rows = zip(tokens.source, searchable_references(tokens.references, pair.target), strict=True)
    found = [expected_terms(*row, translations, LONGEST) for row in rows]
    listed = set(entries["source_words"].to_list())
    return {
        "expected": [list(line.values()) for line in found],
        "spans": list(
            map(character_spans, test.source, tokens.cased, map(list, found), strict=True)
        ),
        "covered": [word for word in vocabulary if word in listed],
    }
