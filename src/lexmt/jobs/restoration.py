"""Learning how the target language is cased, spaced and spelt."""

from lexmt.arrays.sentences import Sentences
from lexmt.corpus.read import Parallel
from lexmt.text.restoration import Restoration, learn_restoration
from lexmt.text.tokenise import Tokenisers


def learn(corpus: Parallel, cased: dict[str, Sentences], tokenisers: Tokenisers) -> Restoration:
    return learn_restoration(
        cased["source"], cased["target"], corpus.references[0], tokenisers.target
    )
