"""BabelNet's lemon RDF export, as N-Triples or Turtle.

A sense's IRI spells its lemma, language and synset, so the files of an export, which is split by
licence, can be read one at a time. An entry's label is used for the lemma where the file has it.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

import polars as pl
from pyoxigraph import RdfFormat, parse

from lexmt import languages
from lexmt.errors import InputError
from lexmt.io.files import ChunkStream, read_blocks
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.lexicon.babelnet.codes import side_of
from lexmt.lexicon.babelnet.senses import plain_lemma
from lexmt.lexicon.entries import Kind, Sense, sense_table

_COMPOUND = "|".join(code.upper().replace("-", "_") for code in languages.WIKIMEDIA)
_SENSE = re.compile(
    rf"https?://babelnet\.org/rdf/(.+?)_([A-Z]{{2,3}}|ZH_[A-Z]+|{_COMPOUND})/s(\d+[nvar])"
)
_LEMON, _LABEL = "http://www.lemon-model.net/lemon#", "http://www.w3.org/2000/01/rdf-schema#label"
_SOURCE = "http://purl.org/dc/elements/1.1/source"


def recognises(source: Source) -> bool:
    return source.suffix in (".nt", ".ttl") or source.mentions(r"<https?://babelnet\.org/rdf/")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    return sense_table(_senses(source, pair), pair).with_columns(plain_lemma(pl.col("lemma")))


def _triples(source: Source) -> Iterator[tuple[str, str, str, str]]:
    """Subject, predicate, object, and the object's language."""
    stream = io.BufferedReader(ChunkStream(block.encode() for block in read_blocks(source.path)))
    try:
        for subject, predicate, value, _ in parse(stream, RdfFormat.TURTLE, lenient=True):
            language = getattr(value, "language", None) or ""
            yield subject.value, predicate.value, value.value, language
    except SyntaxError as error:
        raise InputError(
            f"{source.path}, line {error.lineno}: not valid RDF: {error.msg}"
        ) from None


def _senses(source: Source, pair: Pair) -> Iterator[Sense]:
    sites: dict[str, list[str]] = defaultdict(list)  # of each sense
    entries, labels = {}, {}
    for subject, predicate, value, language in _triples(source):
        if predicate == _LABEL and side_of(language, pair) is not None:
            labels[subject] = value
        for sense in (subject, value):
            if (parts := _SENSE.fullmatch(sense)) and side_of(parts[2], pair) is not None:
                sites[sense] += [value] if predicate == _SOURCE else []
                if predicate == f"{_LEMON}sense":
                    entries[sense] = subject
    for sense, found in sites.items():
        lemma, language, synset = _SENSE.findall(sense)[0]
        for site in found or [""]:
            kind = Kind.TITLE if re.search("wikipedia|wikidata", site) else Kind.DICTIONARY
            number = 0 if "wordnet.princeton" in site else None
            word = labels.get(entries.get(sense, ""), unquote(lemma))
            yield Sense(f"bn:{synset}", languages.from_wikimedia(language), word, kind, number)
