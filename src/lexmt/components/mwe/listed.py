"""Expressions from a list: WordNet's multiword entries, or the user's own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from lexmt.components.mwe.match import MweLexicon, expressions
from lexmt.errors import InputError
from lexmt.io.sheets import read_sheet
from lexmt.io.source import WORKBOOKS, Source
from lexmt.lexicon.formats.wordnet import PARTS, database
from lexmt.text.lemmas import lemma_table
from lexmt.text.tokenise import Tokeniser, Tokenisers, folded

_POSSESSIVES = ["my", "your", "his", "her", "its", "our", "their"]
_OBJECTS = ["me", "you", "him", "her", "us", "them", "someone", "somebody"]
_REFLEXIVES = [f"{stem}self" for stem in ("my", "your", "him", "her", "it")]
_REFLEXIVES += [f"{stem}selves" for stem in ("our", "your", "them")]
_VARIANTS = {
    **dict.fromkeys(["one's", "someone's", "somebody's"], _POSSESSIVES),
    **dict.fromkeys(["someone", "somebody"], _OBJECTS),
    "oneself": _REFLEXIVES,
}
_MOST_SLOTS = 3  # in one expression that are varied


def from_wordnet(path: Path) -> list[str]:
    files = database(path, [f"index.{part}" for part in PARTS])
    return [row[0] for rows in files.values() for row in rows if "_" in row[0]]


def from_list(source: Source) -> list[str]:
    """One expression a line or, in a CSV file or a workbook, in the first column."""
    if source.suffix in WORKBOOKS or (source.suffix == ".csv" and source.mentions("[,;]")):
        return [cells[0] for rows in read_sheet(source) for cells in rows["cells"].to_list()]
    return [line.partition("\t")[0] for line in source.lines() if not line.startswith("#")]


def _variants(name: str) -> Iterator[str]:
    words = name.split()
    slots = [at for at, word in enumerate(words) if word in _VARIANTS][:_MOST_SLOTS]
    choices = ([word, *(_VARIANTS[word] if at in slots else ())] for at, word in enumerate(words))
    return map(" ".join, product(*choices))


def listed_expressions(entries: Sequence[str], tokeniser: Tokeniser) -> MweLexicon:
    names = dict.fromkeys(
        " ".join(re.split(r"[\s_]+", entry.lower().replace("’", "'"))).strip() for entry in entries
    )
    rows = [(name, variant) for name in names for variant in _variants(name)]
    variants = defaultdict(list)
    patterns = folded(tokeniser(variant for _, variant in rows))
    for (name, _), words in zip(rows, patterns.words(), strict=True):
        variants[name].append(words)
    return expressions(variants, lemma_table(tokeniser.language))


def read_lists(wordnet: list[Source], lists: list[Source], tokenisers: Tokenisers) -> MweLexicon:
    entries = [entry for source in wordnet for entry in from_wordnet(source.path)]
    entries += [entry for source in lists for entry in from_list(source)]
    found = listed_expressions(entries, tokenisers.source)
    if not len(found.entries):
        raise InputError(f"{[*lists, *wordnet][0].path}: it has no expression of several words.")
    return found
