"""Scoring one system on one test set. It needs only text, and uses phrases where the engine gave them."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from lexmt.arrays.sentences import Sentences
from lexmt.corpus.read import Parallel
from lexmt.evaluate.accuracy import word_accuracy
from lexmt.evaluate.matches import searchable, searchable_references
from lexmt.evaluate.metrics import Metrics
from lexmt.evaluate.tokens import SetTokens
from lexmt.evaluate.unknown import origin_spans, unknown_figures, unknown_spans
from lexmt.report.sentences import MAX_LINES, shown_lines
from lexmt.text.arabic import rejoined
from lexmt.text.tokenise import Tokenisers, fold, folded
from lexmt.translation.hypothesis import Translations


class Evaluation(NamedTuple):
    # As `Metrics.of_runs` gives them, with each run's `outputs`, in which terms are sought.
    scores: dict[str, Any]
    details: dict[str, Any]  # for the report alone


def evaluate(
    translations: Translations,
    baseline: Translations,
    test: Parallel,
    tokens: SetTokens,
    words: Sentences,
    tokenisers: Tokenisers,
    metric: str,
) -> Evaluation:
    """`words` is the training text's target side."""
    language, text = tokenisers.pair.target, translations.texts[translations.best]
    references = [list(map(rejoined, lines)) for lines in test.references]
    scores = Metrics(references, language).of_runs(translations.texts, translations.best, metric)
    hypotheses, wanted = translations.hypotheses, searchable_references(tokens.references, language)
    scores["row"] |= unknown_figures(hypotheses, baseline.hypotheses, wanted, language)
    runs = [list(folded(tokenisers.target(lines)).words()) for lines in translations.texts]
    scores["outputs"] = [[searchable(line, language) for line in run] for run in runs]
    scores["shown"] = translations.best
    seen = dict(zip(words.vocabulary, np.bincount(words.tokens).tolist(), strict=False))
    shown = hypotheses[:MAX_LINES]
    details = {
        "accuracy": word_accuracy(runs[translations.best], tokens.references[0], seen),
        "unknown": Counter(
            fold("".join(one.tokens[a:b])) for one in hypotheses for a, b in one.unknown
        ),
        "lines": shown_lines(
            text,
            scores,
            list(map(unknown_spans, shown)),
            list(map(origin_spans, shown, text, strict=False)),  # some engines give no phrases
        ),
    }
    return Evaluation(scores, details)
