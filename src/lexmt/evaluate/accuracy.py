"""How often words come out right, by how frequent they are (Neubig et al. 2019)."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

_FROM = (0, 1, 2, 5, 10, 100, 1000)
BUCKETS = ("0", "1", "2–4", "5–9", "10–99", "100–999", "1,000+")

Words = Iterable[Sequence[str]]


def word_accuracy(outputs: Words, reference: Words, seen: Mapping[str, int]) -> list[float | None]:
    """The F-measure, in percent, of the words in each bucket of `seen`; None for an empty one."""
    matched: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for ours, theirs in zip(outputs, reference, strict=True):
        matched.update((Counter(ours) & Counter(theirs)).elements())
        total.update([*ours, *theirs])
    right, counted = [0] * len(BUCKETS), [0] * len(BUCKETS)
    for word, count in total.items():
        bucket = bisect_right(_FROM, seen.get(word, 0)) - 1
        right[bucket] += 2 * matched[word]
        counted[bucket] += count
    return [100 * a / b if b else None for a, b in zip(right, counted, strict=True)]
