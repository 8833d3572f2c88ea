"""Building a system's translation memory."""

from collections.abc import Iterator
from typing import Any

from lexmt.corpus.read import Parallel
from lexmt.corpus.sources import read_messages
from lexmt.languages import Pair
from lexmt.text.spelling import is_in_other_script
from lexmt.text.tokenise import Tokenisers
from lexmt.translation.memory import Memory

_SAMPLE = 5000  # lines that show the corpus's script


def build_memory(corpus: Parallel, specs: list[dict[str, Any]], tokenisers: Tokenisers) -> Memory:
    """`specs` are the corpus's files, of which the catalogues also give their messages' exact layout."""
    stripped = zip(map(str.strip, corpus.source), map(str.strip, corpus.references[0]), strict=True)
    pairs = [pair for pair in stripped if all(pair)]
    pairs += _laid_out(specs, tokenisers.pair, {source for source, _ in pairs})
    sources, targets = [source for source, _ in pairs], [target for _, target in pairs]
    convert = tokenisers.target.convert
    if is_in_other_script("".join(targets[:: len(targets) // _SAMPLE + 1]), convert):
        targets = list(map(convert, targets))
    return Memory.of(sources, targets)


def _laid_out(
    specs: list[dict[str, Any]], pair: Pair, known: set[str]
) -> Iterator[tuple[str, str]]:
    """The messages that the corpus has, but on one line and without their inline codes."""
    for spec in specs:
        for (line, _), (source, target) in read_messages(spec, pair):
            # A translation must not add a line to the output, or lose the line's end.
            fits = ("\n" in source or "\n" not in target) and source.endswith(
                "\n"
            ) == target.endswith("\n")
            if source != line and line in known and fits:
                yield source, target
