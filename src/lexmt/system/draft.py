"""A translation before it is cased and joined, with the source of each of its phrases."""

from typing import Any, NamedTuple

PHRASE, COPY, LEXICON = "phrase", "copy", "lexicon"


class Piece(NamedTuple):
    start: int  # of the source tokens that it translates
    stop: int
    words: list[str]  # the engine's words; one that has a capital keeps it
    origin: str


class Draft(NamedTuple):
    line: str
    tokens: list[str]  # of the line, in their own case
    pieces: list[Piece]  # in output order
    unknown: list[int]  # the tokens that have no entry in the phrase table

    @classmethod
    def from_json(cls, row: list[Any]) -> "Draft":
        return cls(row[0], row[1], [Piece(*piece) for piece in row[2]], row[3])

    def translated_unknown(self) -> int:
        """How many of the unknown tokens the lexicon translated."""
        spans = (range(p.start, p.stop) for p in self.pieces if p.origin == LEXICON)
        return len({at for span in spans for at in span}.intersection(self.unknown))
