"""A translation before it is cased and joined, with the source of each of its phrases."""

from collections.abc import Iterable
from typing import Any, NamedTuple

# Where a segment comes from.
PHRASE, COPY = "phrase", "copy"  # the corpus, or the source itself
LEXICON = "lexicon"
TRANSLITERATION = "transliteration"  # a spelling that a model made up
MEMORY = "memory"  # the whole line is in the training data
TERM = "term"  # a binding term, whose one word is the glossary's text


class Segment(NamedTuple):
    start: int  # of the source tokens that it translates
    stop: int
    words: list[str]  # the engine's words; one that has a capital keeps it
    origin: str
    scores: dict[str, float] | None = None  # its features and their weighted `total`, if asked for


class Hypothesis(NamedTuple):
    line: str
    tokens: list[str]  # of the line, in their own case
    segments: list[Segment]  # in output order
    unknown: list[list[int]]  # start and stop of each word that has no entry in the phrase table

    @classmethod
    def from_json(cls, row: list[Any]) -> Hypothesis:
        return cls(row[0], row[1], [Segment(*segment) for segment in row[2]], row[3])


def concatenated(line: str, parts: Iterable[Hypothesis]) -> Hypothesis:
    """That of a whole line, from those of its consecutive parts."""
    whole = Hypothesis(line, [], [], [])
    for part in parts:
        done = len(whole.tokens)
        moved = (
            one._replace(start=one.start + done, stop=one.stop + done) for one in part.segments
        )
        whole.segments.extend(moved if done else part.segments)
        whole.unknown.extend([start + done, stop + done] for start, stop in part.unknown)
        whole.tokens.extend(part.tokens)
    return whole


class Translations(NamedTuple):
    """A system's output for one test set."""

    texts: list[list[str]]  # the lines of each tuning run
    best: int  # the run that is best on dev
    rows: list[Any] | None = None  # that run's hypotheses as JSON, if the engine gives phrases

    @property
    def hypotheses(self) -> list[Hypothesis]:
        return list(map(Hypothesis.from_json, self.rows or ()))


Weights = dict[str, dict[str, float]]  # for each kind of sentence, each feature's weight
DEFAULT = "default"  # the kind that every system has weights for


class Tuned(NamedTuple):
    """The result of one tuning run."""

    weights: Weights
    curve: list[float]  # the score on dev after each iteration; the weights are those of the best


def best_run(runs: Iterable[Tuned]) -> int:
    scores = [max(run.curve) for run in runs]
    return scores.index(max(scores))
