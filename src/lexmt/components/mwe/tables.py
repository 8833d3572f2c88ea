"""Carpuat and Diab's (2010) analysis of multiword expressions, as rows of tables."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from lexmt.arrays import Array
from lexmt.evaluate.significance import bleu_of, sentence_bleu

Row = dict[str, object]
Statistics = Mapping[str, Array]  # for `bleu` and `ter`: each sentence's counts
EFFECTS = ("helps", "hurts", "ties", "metrics disagree")


def counts(found: Mapping[str, list[str]]) -> list[Row]:
    """`found` has, for each lexicon, the name of every match in a test set."""
    return [
        {"lexicon": name, "tokens": len(seen), "types": len(set(seen))}
        for name, seen in found.items()
    ]


def overlaps(found: Mapping[str, list[str]]) -> list[Row]:
    return [
        {"lexicon": one, "other": other, "shared_types": len({*found[one]} & {*found[other]})}
        for one, other in combinations(found, 2)
    ]


def effects(system: Statistics, baseline: Statistics) -> Array:
    """For each sentence, an index into `EFFECTS`. One metric decides where the other is unchanged."""
    bleu = np.sign(np.round(sentence_bleu(system["bleu"]) - sentence_bleu(baseline["bleu"]), 9))
    ter = np.sign(baseline["ter"][:, 0] - system["ter"][:, 0])
    return np.select([bleu * ter < 0, bleu + ter > 0, bleu + ter < 0], [3, 0, 1], 2)


def cross_table(static: Array, dynamic: Array) -> list[Row]:
    """Of two lists of `effects`. Its first two rows and columns are the paper's 2x2 table."""
    return [
        {"static": one, "dynamic": other, "sentences": count, "share": count / len(static)}
        for n, one in enumerate(EFFECTS)
        for m, other in enumerate(EFFECTS)
        for count in [int(np.count_nonzero((static == n) & (dynamic == m)))]
    ]


def subset_scores(systems: Mapping[str, Statistics], wanted: Array) -> list[Row]:
    """Of only the sentences that bool [sentences] marks."""
    rows: list[Row] = []
    for name, statistics in systems.items():
        edits, words = statistics["ter"][wanted].sum(axis=0)
        bleu = float(bleu_of(statistics["bleu"][wanted].sum(axis=0)))
        ter = float(100 * edits / max(words, 1))
        rows.append({"strategy": name, "sentences": int(wanted.sum()), "bleu": bleu, "ter": ter})
    return rows
