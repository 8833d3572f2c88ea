"""Arabic segmentation's round trip and OOV rate, and the speed of matching WordNet's expressions.

    python benchmarks/arabic_and_matching.py CORPUS_DIR WORDNET

CORPUS_DIR holds train.en, train.ar and news.ar.
"""

import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from lexmt.arrays.sentences import UNKNOWN, ids_of
from lexmt.components.mwe.listed import from_wordnet, listed_expressions
from lexmt.components.mwe.match import Matcher
from lexmt.corpus.locate import versions
from lexmt.io.files import read_lines
from lexmt.text import arabic
from lexmt.text.tokenise import folded, tokenisers


def main(corpus: Path, wordnet: Path) -> None:
    english, train, news = (
        list(read_lines(versions(corpus / name, language)[0]))
        for name, language in (("train", "en"), ("train", "ar"), ("news", "ar"))
    )
    source, target = tokenisers("en-ar", {})
    lost = total = 0
    for line, tokens in zip(news, target(news).words(), strict=True):
        before, after = (
            Counter(arabic.WORD.findall(t))
            for t in (arabic.without_marks(line), arabic.rejoined(" ".join(tokens)))
        )
        lost, total = lost + (before - after).total(), total + before.total()
    print(f"Words that come back: {total - lost:,} of {total:,} ({1 - lost / total:.2%})")
    for split in (False, True):
        tokenise = tokenisers("en-ar", {"split_clitics": split}).target
        text = folded(tokenise(news))
        unknown = np.count_nonzero(
            text.tokens_in(ids_of(folded(tokenise(train)).vocabulary)) == UNKNOWN
        )
        print(f"split_clitics {split}: {unknown:,} OOV tokens ({unknown / text.lengths.sum():.1%})")
    matcher, text = (
        Matcher(listed_expressions(from_wordnet(wordnet), source)),
        folded(source(english)),
    )
    matcher.find(text.take(np.arange(1)))  # loads the kernel
    started = time.perf_counter()
    matcher.find(text)
    print(
        f"Matching on one core: {text.lengths.sum() / (time.perf_counter() - started):,.0f} tokens a second"
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
