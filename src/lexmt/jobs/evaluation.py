"""Scoring one strategy on one test set."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from lexmt.arrays import store
from lexmt.arrays.sentences import Sentences
from lexmt.corpus import read as corpora
from lexmt.evaluate.accuracy import word_accuracy
from lexmt.evaluate.matches import (
    searchable,
    searchable_references,
    share,
    unknown_matches,
    words_of,
)
from lexmt.evaluate.metrics import Metrics
from lexmt.io.outputs import load_json, write_json
from lexmt.languages import parse_pair
from lexmt.report.sentences import MAX_LINES, shown_lines
from lexmt.system.draft import LEXICON, NAME, Draft
from lexmt.text.arabic import rejoined
from lexmt.text.offsets import character_spans
from lexmt.text.tokenise import fold


def evaluate(
    pair: str, corpus: Path, tokens: Path, words: Path, runs: Path, scores: Path, details: Path
) -> None:
    """`words` is the training text's target side. `details` are for the report alone."""
    language, finished = parse_pair(pair).target, load_json(runs)
    references = [list(map(rejoined, lines)) for lines in corpora.load(corpus).references]
    scored = Metrics(references, language).of_runs(finished["texts"], finished["best"])
    drafts = [Draft.from_json(row) for row in finished["drafts"]]
    wanted = load_json(tokens)["references"]
    scored["row"] |= _unknown_words(drafts, searchable_references(wanted, language), language)
    outputs = [words_of(draft.pieces) for draft in drafts]
    write_json(scores, scored | {"outputs": [searchable(line, language) for line in outputs]})
    training = store.load(Sentences, words)
    seen = dict(zip(training.vocabulary, np.bincount(training.tokens).tolist(), strict=False))
    unknown = (fold("".join(draft.tokens[a:b])) for draft in drafts for a, b in draft.unknown)
    shown = shown_lines(finished["texts"][finished["best"]], scored, *_marks(drafts[:MAX_LINES]))
    accuracy = word_accuracy(outputs, wanted[0], seen)
    write_json(details, {"accuracy": accuracy, "unknown": Counter(unknown), "lines": shown})


def _unknown_words(drafts: list[Draft], references: list[str], language: str) -> dict[str, Any]:
    origins = [{p.origin for p in pieces} for draft in drafts for pieces in draft.unknown_pieces()]
    matches = unknown_matches(drafts, references, language)
    return {
        "oov_tokens": len(origins),
        "oov_translated": sum(bool(found & {LEXICON, NAME}) for found in origins),
        "oov_right": sum(matches),
        "oov_match": share(matches),
    }


def _marks(drafts: list[Draft]) -> tuple[list[Any], list[Any]]:
    """For each line: where its OOVs are, and the words that came from the lexicon."""
    return (
        [character_spans(draft.line, draft.tokens, draft.unknown) for draft in drafts],
        [words_of(p for p in draft.pieces if p.origin in (LEXICON, NAME)) for draft in drafts],
    )
