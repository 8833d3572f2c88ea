"""All that is learnt of how the target language is written, beyond its words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lexmt.arrays.sentences import Sentences
from lexmt.text.brackets import usual_quotes
from lexmt.text.case import Casing, learn_casing, with_usual_forms
from lexmt.text.orthography import sample_of
from lexmt.text.spacing import Spacing, learn_spacing
from lexmt.text.spelling import learn_variants
from lexmt.text.tokenise import Tokeniser, folded


class Restoration(NamedTuple):
    """`lexmt.arrays.store` saves and loads it."""

    casing: Casing
    spacing: Spacing
    variants: dict[str, str]  # characters that the corpus spells in another way than its tokens
    quotes: dict[str, str]  # opening and closing quotation marks, the commonest first


def learn_restoration(
    source: Sentences, target: Sentences, lines: Sequence[str], tokeniser: Tokeniser
) -> Restoration:
    """From a corpus's tokens in their own case, and its target side's raw `lines` and tokeniser."""
    lines = sample_of(lines)
    sample = tokeniser(lines)
    words = list(folded(sample).words())
    gaps = map(tokeniser.gaps, lines, sample.words(), strict=True)
    return Restoration(
        learn_casing(source, target),
        learn_spacing(zip(words, gaps, strict=True)),
        learn_variants(lines, tokeniser.convert),
        usual_quotes(words),
    )


def with_lexicon(restoration: Restoration, usual: Mapping[str, str]) -> Restoration:
    """With the `usual` form of each word that a lexicon has and the corpus lacks."""
    return restoration._replace(casing=with_usual_forms(restoration.casing, usual))
