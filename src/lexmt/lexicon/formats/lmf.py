"""WN-LMF, the Global WordNet Association's XML. Languages meet in the interlingual index."""

import polars as pl

from lexmt.io.source import Source
from lexmt.io.structured import elements
from lexmt.languages import Pair
from lexmt.lexicon.entries import Sense, sense_table


def recognises(source: Source) -> bool:
    return source.mentions(r"<LexicalResource\b")


def read(source: Source, pair: Pair) -> pl.DataFrame:
    senses, interlingual = [], {}
    for element in elements(source, "LexicalEntry", "Synset"):
        if element.get("ili") not in (None, "", "in"):  # "in" is one that is only proposed
            interlingual[element.get("id")] = element.get("ili")
        for lemma in element.iterfind("{*}Lemma[@writtenForm]"):
            language, word = element.getparent().get("language", ""), lemma.get("writtenForm")
            for number, sense in enumerate(element.iterfind("{*}Sense[@synset]"), 1):
                senses.append(Sense(sense.get("synset"), language, word, sense_number=number))
    return sense_table(
        (s._replace(synset=interlingual.get(s.synset, s.synset)) for s in senses), pair
    )
