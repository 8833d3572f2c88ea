"""The features that `guided` adds, with their weights for text out of the domain, and its tables."""

from collections.abc import Mapping
from typing import NamedTuple

from lexmt.arrays import Array
from lexmt.arrays.keyed import Keyed
from lexmt.components.adapt.weights import GENERAL_WEIGHTS, relative_size

LONGEST = 6  # tokens in a source term

ENTRY = {  # of an option from the lexicon
    "entry": -0.52,  # 1
    "support": 0.52,  # log of its senses, with the root of its uses inside other entries
    "share": 0.52,  # log of that, as a share among the term's translations
    "inverse": 0.76,  # the same, among the translation's terms
    "rank": 0.28,  # minus the log of its best place in a file
    "files": 0.44,  # that have it, beyond the first
    "title": 0.0,  # it comes from an encyclopaedia
    "weak": -0.2,  # or from a redirection or a machine translation
    "part": -0.48,  # or only from inside other entries
    "inflected": -0.48,  # the translation is in another form than the entry has
    "form_share": 0.2,  # log of that form's share among its lemma's in the corpus
    "ending_fit": 0.32,  # how well its ending fits the source's context
    "by_lemma": -0.4,  # the source was matched through its lemma
    "listed_too": -0.96,  # though the word is a term as it stands
    "term": -0.12,  # source tokens, beyond the first
    "known": -0.4,  # log of how often the corpus translates the source itself
    "name_match": 0.36,  # a name's entry, for what looks like a name; twice that within one script
    "case_clash": -0.56,  # a name's entry for a common word, or the reverse
}
CONFIRMED = {  # of an option from the corpus
    "confirmed": 0.04,  # the lexicon has it too
    "confirmed_share": 0.2,  # with this share among the term's translations
}
SPELT = {
    "spelt": -0.44,  # a transliteration
    "spelling": 0.68,  # its score, less the best one's
}
WEIGHTS = ENTRY | CONFIRMED | SPELT | {"lexicon_lm": 0.0}

# What is known of an option before any text is seen. The last two say how its term is written.
STORED = ["support", "share", "inverse", "rank", "files", "title", "weak", "part"]
STORED += ["inflected", "form_share", "proper", "common"]

# In a sentence like the corpus, an entry gains this over a copy, and loses more for a known word.
_FAMILIAR = {"entry": ENTRY["entry"] + 0.4, "known": 2 * ENTRY["known"], "name_match": 0.0}


def familiar_weights(tuned: Mapping[str, float]) -> dict[str, float]:
    """Those of the entries, beside weights that were `tuned` without them."""
    scale = relative_size(tuned)
    weights = {name: scale * weight for name, weight in (ENTRY | _FAMILIAR).items()}
    weights["entry"] += tuned["copies"] - scale * GENERAL_WEIGHTS["copies"]
    return weights


class Tables(NamedTuple):
    options: Keyed  # a source term to its translations in their own case, with the numbers `STORED`
    shares: Keyed  # a `pair_key` to the option's log share
    lemmas: Keyed  # a source word to its lemma
    endings: Keyed  # "cue ending" to how well they fit


def pair_keys(sources: Array, targets: Array) -> Array:
    """One hash for each pair of a term's hash and a lower-cased translation's."""
    return sources * 1_000_003 + targets
