"""What in a source line bears on the ending of a word's translation."""

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.sentences import BOUNDARY, Sentences


def ending_of(phrase: str) -> str:
    """Of its first word."""
    return phrase.partition(" ")[0][-2:]


def cues(text: Sentences, positions: Array) -> tuple[list[str], Array]:
    """Names, and int64 [positions, 3] ids among them: a word's own ending, and the two words before it.

    None looks beyond the start of its line.
    """
    words, size = text.vocabulary, len(text.vocabulary)
    previous = text.tokens[positions - 1]
    earlier = np.where(previous == BOUNDARY, size, text.tokens[positions - 2])
    names = [f"own {word[-2:]}" for word in words] + [f"previous {word}" for word in words]
    names += [f"earlier {word}" for word in (*words, "")]
    return names, np.column_stack(
        [text.tokens[positions], previous + size, earlier + 2 * size]
    ).astype(np.int64)
