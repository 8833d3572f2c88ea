"""Expressions that are learnt from the aligned corpus itself.

A run of lemmas is an expression if its words are strongly associated, it is mostly translated in
one way, and that way is not word for word. A pattern with a gap finds constructions of a verb and a
noun, such as "take ⟦any⟧ decision", in any language and without a tagger.
"""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from lexmt.arrays import Array
from lexmt.arrays.hashing import mix
from lexmt.arrays.jit import kernel
from lexmt.arrays.sentences import BOUNDARY, Sentences, from_tokens
from lexmt.components.mwe.match import GAP, Matcher, MweLexicon, expressions, join_expressions
from lexmt.engines.builtin.align.aligner import stem
from lexmt.engines.builtin.phrases.corpus import Side
from lexmt.engines.builtin.phrases.index import PhraseIndex
from lexmt.languages import Pair
from lexmt.text.lemmas import lemma_table

SHAPES = ((0, 1), (0, 2), (0, 1, 2))  # the offsets of an expression's words
FEWEST = 4  # occurrences that say anything of an expression
ASSOCIATION = 0.5  # normalised pointwise mutual information (Bouma 2009), at its weakest cut
CONSISTENCY = 0.4  # the share of its occurrences that have its usual translation
LITERAL = 0.5  # the share of them that are translated word for word, at which it is no expression
_USUAL = 0.1  # a word's translation with this probability is an ordinary one


def learn_from(phrases: PhraseIndex, pair: Pair, listed: MweLexicon | None = None) -> MweLexicon:
    return learn(phrases, lemma_table(pair.source), listed)


def learn(index: PhraseIndex, lemmas: Mapping[str, str], listed: MweLexicon | None) -> MweLexicon:
    """Those of the corpus, and those of `listed` that the corpus does not translate word for word."""
    text = from_tokens(index.corpus.source.tokens, index.source_vocabulary)
    plain = text.renamed(lemmas.get(word, word) for word in text.vocabulary)
    judge = _Judge(index)
    found = {
        " ".join(words): [words] for shape in SHAPES for words in _of_shape(plain, shape, judge)
    }
    learnt = expressions(found, lemmas)
    if listed is None:
        return learnt
    matches = Matcher(listed).find(text)
    verdicts = judge.verdicts(matches.entries, matches.positions, (1 << matches.lengths) - 1)
    literal = verdicts.filter(pl.col("count") >= FEWEST, pl.col("literal") >= LITERAL)["group"]
    return join_expressions(learnt, listed.keep(~np.isin(np.arange(len(listed.names)), literal)))


def _of_shape(text: Sentences, shape: tuple[int, ...], judge: _Judge) -> Iterator[list[str]]:
    is_word = np.array([word.strip("+").isalpha() for word in text.vocabulary])[text.tokens]
    tokens = pl.DataFrame({"word": text.tokens}).select(pl.when(pl.Series(is_word)).then("word"))
    names = [str(offset) for offset in shape]
    rows = tokens.select(pl.col("word").shift(-n).alias(str(n)) for n in range(shape[-1] + 1))
    rows = rows.with_row_index("position").drop_nulls()

    def surprise(columns: list[str]) -> pl.Expr:
        return -(pl.len().over(columns) / len(text.tokens)).log()

    cuts = (surprise(names[:n]) + surprise(names[n:]) for n in range(1, len(names)))
    association = pl.min_horizontal(cuts) / surprise(names) - 1
    rows = rows.filter(pl.len().over(names) >= FEWEST, association >= ASSOCIATION)
    rows = rows.with_columns(group=pl.col("position").min().over(names))
    masks = np.full(len(rows), sum(1 << offset for offset in shape))
    verdicts = judge.verdicts(rows["group"].to_numpy(), rows["position"].to_numpy(), masks)
    chosen = verdicts.filter(pl.col("consistency") >= CONSISTENCY, pl.col("literal") < LITERAL)
    for first in chosen["group"]:
        yield [
            text.vocabulary[text.tokens[first + n]] if n in shape else GAP
            for n in range(shape[-1] + 1)
        ]


class _Judge:
    """What the alignment says of groups of occurrences."""

    def __init__(self, index: PhraseIndex) -> None:
        self._corpus = index.corpus
        target = from_tokens(index.corpus.target.tokens, index.target_vocabulary)
        self._stems = target.renamed(stem(word, 4) for word in target.vocabulary).tokens

    def verdicts(self, groups: Array, positions: Array, masks: Array) -> pl.DataFrame:
        """`group`, `count`, `consistency` and `literal`. Bit n of a mask is the word at offset n."""
        keys, literal = np.zeros(len(groups), np.int64), np.zeros(len(groups), np.bool_)
        source, target = self._corpus.source, self._corpus.target
        _inspect(source, target, self._stems, positions.astype(np.int64), masks, keys, literal)
        table = pl.DataFrame({"group": groups, "key": keys, "literal": literal})
        table = table.with_columns(same=pl.len().over("group", "key") * (pl.col("key") != 0))
        return table.group_by("group", maintain_order=True).agg(
            count=pl.len(),
            consistency=pl.col("same").max() / pl.len(),
            literal=pl.col("literal").mean(),
        )


@kernel
def _inspect(
    source: Side,
    target: Side,
    stems: Array,
    positions: Array,
    masks: Array,
    keys: Array,
    literal: Array,
) -> None:
    """For each occurrence: a hash of its translation, and whether that is word for word.

    It is so if no two of its words share a link, and each has an ordinary translation.
    """
    for row in range(len(positions)):
        at, mask, last, literal[row] = positions[row], masks[row], -1, True
        while mask:
            links = source.links[source.link_starts[at] : source.link_starts[at + (mask & 1)]]
            ordinary = not mask & 1
            for link in links:
                literal[row] &= link != last
                keys[row] += mix(BOUNDARY, stems[link]) * (link != last)
                ordinary, last = ordinary or target.lexical[link] >= _USUAL, link
            literal[row] &= ordinary
            at, mask = at + 1, mask >> 1
