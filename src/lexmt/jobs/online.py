"""Asking BabelNet's service for the words that the corpus and the offline lexicons lack."""

from collections import Counter
from itertools import compress
from pathlib import Path

import polars as pl

from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.phrases.index import PhraseIndex
from lexmt.lexicon.babelnet.senses import from_answers
from lexmt.lexicon.babelnet.service import look_up
from lexmt.lexicon.denoise import denoise
from lexmt.lexicon.read import merge_tables
from lexmt.text.tokenise import Tokenisers, folded


def extend(
    phrases: PhraseIndex,
    sets: list[Parallel],
    endpoint: str,
    cache: Path,
    leave_out: list[str],
    tokenisers: Tokenisers,
    rules: dict[str, bool],
    lexicon: pl.DataFrame | None = None,
) -> pl.DataFrame:
    offline = [] if lexicon is None else [lexicon]
    known = set(compress(phrases.source_vocabulary, phrases.word_counts))
    known.update(*(table["source_words"] for table in offline))
    lines = [line for one in sets for line in one.source]
    counts = Counter(w for words in folded(tokenisers.source(lines)).words() for w in words)
    # The most frequent go first, in case the quota runs out. Numbers and protected spans never go.
    wanted = [
        word
        for word, _ in counts.most_common()
        if word not in known and word.replace("-", "").isalpha()
    ]
    answers = look_up(wanted, tokenisers.pair, endpoint, cache)
    raw = merge_tables([from_answers(answers, tokenisers.pair)], leave_out).with_columns(
        trusted=False
    )
    return pl.concat([*offline, denoise(raw, tokenisers, rules)])
