"""Letters that a lexicon writes in another way than the corpus, such as ᴐ for ɔ or ş for ș."""

from collections import Counter
from collections.abc import Sequence

_SAMPLE, _USUAL = 50_000, 60  # of the lexicon's words, and of the corpus's letters
_RARER = 20  # times, in the corpus than in the lexicon, at least
_FEWEST, _SHARE = 10, 0.1  # of the words with the letter, those that the corpus has with another


def look_alikes(listed: Sequence[str], vocabulary: Sequence[str]) -> dict[str, str]:
    """For letters that the corpus all but lacks, the one that turns the `listed` words into its own."""
    words, known = listed[:_SAMPLE], set(vocabulary)
    theirs, ours = (Counter("".join(side)) for side in (words, vocabulary))
    scale, found = ours.total() / max(theirs.total(), 1), {}
    for letter, count in theirs.items():
        if letter.isalpha() and count >= _FEWEST and ours[letter] * _RARER < count * scale:
            having = [word for word in words if letter in word and len(word) > 2]
            matches, best = max(
                (sum(word.replace(letter, other) in known for word in having), other)
                for other, _ in ours.most_common(_USUAL)
            )
            if matches >= max(_FEWEST, _SHARE * len(having)):
                found[letter] = best
    return found
