"""Where each phrase of a translation comes from, as plain data."""

from typing import Any

from lexmt.text.offsets import token_spans
from lexmt.translation.hypothesis import MEMORY, Hypothesis
from lexmt.translation.memory import Match

Explanation = dict[str, Any]


def explain_hypothesis(hypothesis: Hypothesis, output: str, texts: list[str]) -> Explanation:
    """`texts` are those of its segments."""
    line, phrases = hypothesis.line, []
    spans = token_spans(line, hypothesis.tokens)
    for segment, text in zip(hypothesis.segments, texts, strict=True):
        inside = [span for span in spans[segment.start : segment.stop] if span[0] < span[1]]
        start, stop = (inside[0][0], inside[-1][1]) if inside else (0, 0)
        phrases.append(_phrase(line, start, stop, text, segment.origin, segment.scores or {}))
    return {"source": line, "output": output, "phrases": phrases}


def explain_match(line: str, match: Match) -> Explanation:
    return explain_whole(line, match.text, MEMORY, pairs=match.pairs, share=match.share)


def explain_whole(line: str, output: str, origin: str, **scores: float) -> Explanation:
    """Of a line that is translated in one piece."""
    phrase = _phrase(line, 0, len(line), output, origin, scores)
    return {"source": line, "output": output, "phrases": [phrase]}


def _phrase(
    line: str, start: int, stop: int, output: str, origin: str, scores: dict[str, float]
) -> Explanation:
    where = {"source": line[start:stop], "span": [start, stop]}
    return where | {"output": output, "origin": origin, "scores": scores}
