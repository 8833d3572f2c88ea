"""The English-Polish lexicon stages as a plain script: `plain_lexicon.py DUMP SOURCE TARGET`.

It prints the counts of raw, kept, CEM, UEM and CED entries. It is the baseline of `lexicon_scale.py`,
and checks its counts. Its bigram models only interpolate counts, which is quicker than Kneser-Ney.
"""

import json
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise

import regex
from sacremoses import MosesTokenizer

Words = tuple[str, ...]
EAST_ASIAN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
SYMBOL, PUNCTUATION = regex.compile(r"[^\p{L}\p{M}\p{Nd} ]"), regex.compile(r"\p{P}")
QUALIFIER = regex.compile(r" ?\(.*\)$")


def read_pairs(path: str) -> set[tuple[str, str]]:
    lemmas: dict[str, dict[str, list[str]]] = {"EN": defaultdict(list), "PL": defaultdict(list)}
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            synset, language, lemma, _ = line.split("\t")
            if language in lemmas:
                lemmas[language][synset].append(QUALIFIER.sub("", lemma.replace("_", " ")))
    return {
        (a, b)
        for synset, english in lemmas["EN"].items()
        for a in english
        for b in lemmas["PL"][synset]
    }


def is_noise(english: str, polish: str) -> bool:
    return bool(
        EAST_ASIAN.search(english + polish)
        or SYMBOL.search(english)
        or PUNCTUATION.search(english + polish)
        or english.lower() == polish.lower()
        or not 0.5 <= len(english.split()) / len(polish.split()) <= 2
    )


def occurring(terms: set[Words], corpus: list[Words]) -> set[Words]:
    lengths = {len(term) for term in terms}
    spans = (
        words[at : at + n] for words in corpus for n in lengths for at in range(len(words) - n + 1)
    )
    return {span for span in spans if span in terms}


def entropy_under(text: Iterable[Words]) -> Callable[[Words], float]:
    bigrams = Counter(pair for words in text for pair in pairwise(("", *words, "")))
    unigrams: Counter[str] = Counter()
    for (word, _), count in bigrams.items():
        unigrams[word] += count
    total = unigrams.total()

    def entropy(words: Words) -> float:
        steps = pairwise(("", *words, ""))
        chances = (
            (bigrams[a, b] + (unigrams[b] + 1) / total) / (unigrams[a] + 1) for a, b in steps
        )
        return -sum(map(math.log2, chances)) / (len(words) + 1)

    return entropy


def main(dump: str, *corpora: str) -> None:
    pairs, tokenisers = read_pairs(dump), [MosesTokenizer("en"), MosesTokenizer("pl")]
    entries = {
        tuple(
            tuple(t.tokenize(side.lower(), escape=False))
            for t, side in zip(tokenisers, pair, strict=True)
        )
        for pair in pairs
        if not is_noise(*pair)
    }
    found, scores = Counter(), Counter()
    for side, path in enumerate(corpora):
        with open(path, encoding="utf-8") as lines:
            corpus = [tuple(line.split()) for line in lines]
        present = occurring({entry[side] for entry in entries}, corpus)
        inside, outside = entropy_under(corpus), entropy_under(entry[side] for entry in entries)
        for entry in entries:
            found[entry] += entry[side] in present
            scores[entry] += inside(entry[side]) - outside(entry[side])
    cem, uem = ([entry for entry in entries if found[entry] >= least] for least in (2, 1))
    ced = sorted(entries, key=scores.__getitem__)[: round(len(entries) / 4)]
    print(json.dumps([len(pairs), len(entries), len(cem), len(uem), len(ced)]))


if __name__ == "__main__":
    main(*sys.argv[1:])
