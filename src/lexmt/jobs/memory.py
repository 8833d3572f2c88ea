"""Building a system's translation memory."""

from collections.abc import Iterator
from typing import Any

from lexmt.corpus.formats import Message
from lexmt.corpus.read import Parallel
from lexmt.corpus.sources import read_messages
from lexmt.languages import Pair
from lexmt.text.spelling import is_in_other_script
from lexmt.text.tokenise import Tokenisers
from lexmt.translation.memory import Memory

_SAMPLE = 5000  # lines that show the corpus's script


def build_memory(corpus: Parallel, specs: list[dict[str, Any]], tokenisers: Tokenisers) -> Memory:
    """`specs` are the corpus's files. Its lines have lost the layout of a catalogue's messages."""
    stripped = zip(map(str.strip, corpus.source), map(str.strip, corpus.references[0]), strict=True)
    lines: list[tuple[str, ...]] = [pair for pair in stripped if all(pair)]
    known = set(lines)
    messages = [one for one in _laid_out(specs, tokenisers.pair) if one.lines in known]
    same_source = {one.lines: one.exact for one in messages if one.lines[0] == one.exact[0]}
    pairs = [same_source.get(pair, pair) for pair in lines]
    pairs += [one.exact for one in messages if one.lines[0] != one.exact[0]]
    sources, targets = ([pair[side] for pair in pairs] for side in (0, 1))
    convert = tokenisers.target.convert
    if is_in_other_script("".join(targets[:: len(targets) // _SAMPLE + 1]), convert):
        targets = list(map(convert, targets))
    return Memory.of(sources, targets)


def _laid_out(specs: list[dict[str, Any]], pair: Pair) -> Iterator[Message]:
    """Those with breaks, spaces or codes of their own, unless they would add a line or lose its end."""
    for message in (message for spec in specs for message in read_messages(spec, pair)):
        source, target = message.exact
        adds_line = any(end in target and end not in source for end in "\r\n")
        same_end = source.endswith("\n") == target.endswith("\n")
        if message.exact != message.lines and same_end and not adds_line:
            yield message
