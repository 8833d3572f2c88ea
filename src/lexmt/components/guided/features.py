"""The features that `guided` adds, with the weights that tuning starts from, and its tables."""

from typing import NamedTuple

from lexmt.arrays import Array
from lexmt.arrays.keyed import Keyed

LONGEST = 6  # tokens in a source term

ENTRY = {  # of an option from the lexicon
    "entry": -1.5,  # 1
    "support": 0.2,  # log of its senses, with the root of its uses inside other entries
    "share": 0.3,  # log of that, as a share among the term's translations
    "inverse": 0.3,  # the same, among the translation's terms
    "rank": 0.1,  # minus the log of its best place in a file
    "files": 0.5,  # that have it, beyond the first
    "title": 0.0,  # it comes from an encyclopaedia
    "weak": -0.5,  # or from a redirection or a machine translation
    "part": -0.3,  # or only from inside other entries
    "inflected": -1.0,  # the translation is in another form than the entry has
    "form_share": 0.2,  # log of that form's share among its lemma's in the corpus
    "ending_fit": 0.5,  # how well its ending fits the source's context
    "by_lemma": -1.0,  # the source was matched through its lemma
    "term": 0.3,  # source tokens, beyond the first
    "known": -0.2,  # log of how often the corpus translates the source itself
    "name_match": 1.0,  # a name's entry, for what looks like a name; twice that within one script
    "case_clash": -1.0,  # a name's entry for a common word, or the reverse
}
CONFIRMED = {  # of an option from the corpus
    "confirmed": 0.1,  # the lexicon has it too
    "confirmed_share": 0.0,  # with this share among the term's translations
}
SPELT = {
    "spelt": -1.5,  # a transliteration
    "spelling": 0.5,  # its score, less the best one's
}
WEIGHTS = ENTRY | CONFIRMED | SPELT

# What is known of an option before any text is seen. The last two say how its term is written.
STORED = [
    *(
        "support",
        "share",
        "inverse",
        "rank",
        "files",
        "title",
        "weak",
        "part",
        "inflected",
        "form_share",
    ),
    *("proper", "common"),
]


class Tables(NamedTuple):
    options: Keyed  # a source term to its translations in their own case, with the numbers `STORED`
    shares: Keyed  # a `pair_key` to the option's log share
    lemmas: Keyed  # a source word to its lemma
    endings: Keyed  # "cue ending" to how well they fit


def pair_keys(sources: Array, targets: Array) -> Array:
    """One hash for each pair of a term's hash and a lower-cased translation's."""
    return sources * 1_000_003 + targets
