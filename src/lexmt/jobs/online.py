"""Asking BabelNet's service for the words that the corpus and the offline lexicons lack."""

from collections import Counter
from itertools import compress
from pathlib import Path
from typing import Any

import polars as pl

from lexmt.arrays import store
from lexmt.corpus.read import load_side
from lexmt.engine.phrases.index import PhraseIndex
from lexmt.io.tables import load_table, save_table
from lexmt.languages import parse_pair
from lexmt.lexicon.babelnet.senses import from_answers
from lexmt.lexicon.babelnet.service import look_up
from lexmt.lexicon.denoise import denoise
from lexmt.lexicon.read import merge_tables
from lexmt.text.tokenise import folded, tokenisers


def extend(
    pair: str,
    text: dict[str, Any],
    rules: dict[str, bool],
    babelnet: dict[str, Any],
    corpora: list[Path],
    phrases: Path,
    extended: Path,
    lexicon: Path | None = None,
) -> None:
    languages, sides = parse_pair(pair), tokenisers(pair, text)
    offline = [load_table(lexicon)] if lexicon else []
    index = store.load(PhraseIndex, phrases)
    known = set(compress(index.source_vocabulary, index.word_counts))
    known.update(*(table["source_words"] for table in offline))
    lines = [line for corpus in corpora for line in load_side(corpus, "source")]
    counts = Counter(w for words in folded(sides.source(lines)).words() for w in words)
    # The most frequent go first, in case the quota runs out. Numbers and protected spans never go.
    wanted = [
        word
        for word, _ in counts.most_common()
        if word not in known and word.replace("-", "").isalpha()
    ]
    answers = look_up(wanted, languages, babelnet["endpoint"], Path(babelnet["cache"]))
    raw = merge_tables([from_answers(answers, languages)], babelnet["leave_out"])
    raw = raw.with_columns(trusted=False)
    save_table(pl.concat([*offline, denoise(raw, sides, rules)]), extended)
