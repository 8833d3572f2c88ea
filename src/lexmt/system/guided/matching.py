"""Finding the lexicon's terms in a text, and its options for them."""

from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np
import polars as pl

from lexmt.arrays import Array, ragged
from lexmt.arrays.splitting import split_each
from lexmt.engine.phrases.pairs import Options, plain_phrases
from lexmt.io.keyed import Keyed
from lexmt.io.tables import spell
from lexmt.system.guided.capitals import COMMON, PROPER
from lexmt.system.guided.endings import CUES, cues, ending_fit
from lexmt.system.guided.features import ENTRY, LONGEST
from lexmt.system.source import Source

_ALIKE = 0.6  # the similarity of "london" and "londyn" is well above this, and of "bush" and "krzak" below


def all_spans(
    source: Source, lemmas: pl.Series, counts: Array, cases: Array, joint: str
) -> pl.DataFrame:
    """`position`, `length` and `key` of each span as it is, and with its first or last word's lemma.

    `lemmas` are those of the text's vocabulary. `count` is that of a span's rarest word.
    """
    words, tokens = pl.Series(source.text.vocabulary), source.text.tokens
    stops = np.flatnonzero(~source.ordinary)
    positions, lengths = ragged.spans_between(stops, LONGEST)
    inflected = (words != lemmas).to_numpy()[tokens]
    wanted = [lengths > 0, inflected[positions], inflected[positions + lengths - 1] & (lengths > 1)]
    way, rows = np.nonzero(wanted)  # as it is, with its first lemma, or with its last
    order = np.lexsort((positions[rows], way, lengths[rows]))
    way, positions, lengths = way[order], positions[rows[order]], lengths[rows[order]]
    starts, places = ragged.starts_of(lengths), ragged.expand(positions, lengths)
    ids = tokens[places]
    ids[np.where(way == 1, starts[:-1], starts[1:] - 1)[way > 0]] += len(words)
    context = pl.DataFrame({"word": words.gather(tokens)}).select(**cues(pl.col("word")))
    return context[positions].with_columns(
        position=positions,
        length=lengths,
        key=spell(pl.concat([words, lemmas]), ids, starts[:-1], lengths, joint),
        case=cases[positions],
        count=np.minimum.reduceat(counts[places], starts[:-1]) if len(places) else places,
        by_lemma=way > 0,
    )


@lru_cache(1 << 16)
def _are_alike(one: str, other: str) -> bool:
    if 2 * sum(letter in other for letter in one) < _ALIKE * (len(one) + len(other)):
        return False  # they lack the letters in common, which is quick to see
    return SequenceMatcher(None, one, other).ratio() >= _ALIKE


def entry_options(
    spans: pl.DataFrame, table: pl.DataFrame, endings: Keyed, same_script: bool
) -> tuple[Options, list[str]]:
    """The table's options for the spans, with the scores `ENTRY`, and the words that they use."""
    context = ["key", "by_lemma", "case", "count", "length", *CUES * bool(len(endings))]
    groups = spans.select(context).unique(maintain_order=True).with_row_index("group")
    proper = pl.col("case") == PROPER
    pairs = groups.join(table, "key", maintain_order="left_right").with_columns(
        entry=1,
        term=pl.col("length") - 1,
        known=pl.col("count").log1p(),
        name_match=proper & pl.col("proper") & ~pl.col("part"),
        case_clash=(proper & ~pl.col("proper")) | ((pl.col("case") == COMMON) & ~pl.col("common")),
    )
    if same_script:  # a name can be copied, so it takes a common word's entry only if that is alike
        doubtful = proper & ~pl.col("name_match") & (pl.col("length") == 1)
        fitting = ~pairs.select(doubtful).to_series().to_numpy()
        fitting[~fitting] = list(map(_are_alike, *pairs.filter(doubtful).select("key", "words")))
        pairs = pairs.filter(fitting).with_columns(pl.col("name_match") * 2)  # as a copy has
    pairs = pairs.with_columns(ending_fit=ending_fit(pairs, endings) if len(endings) else 0)
    targets = split_each(pairs["cased"])
    starts = ragged.starts_of(np.bincount(pairs["group"].to_numpy(), minlength=len(groups)))
    scores = pairs.select(pl.col(list(ENTRY)).cast(pl.Float32)).to_numpy()
    edges = spans.join(groups, context, maintain_order="left").select("position", "length", "group")
    positions, lengths, numbers = edges.to_numpy().astype(np.int64).T
    options = Options(positions, lengths, numbers, plain_phrases(starts, targets, scores))
    return options.without_empty_edges(), targets.vocabulary


def confirmed(
    found: Options, vocabulary: list[str], spans: pl.DataFrame, table: pl.DataFrame
) -> Options:
    """The corpus's options with two more scores: whether the table has each, and with what share."""
    edges = pl.DataFrame(
        {"position": found.positions, "length": found.lengths, "group": found.groups}
    )
    keys = edges.join(spans, ["position", "length"]).select("group", "key").unique()
    phrases = found.phrases
    starts, pairs = ragged.take(phrases.groups, keys["group"].to_numpy())
    used, words = np.unique(phrases.words, return_inverse=True)
    names = pl.Series([vocabulary[word] for word in used.tolist()], dtype=pl.String)
    spelt = spell(names, words, phrases.word_starts[pairs], np.diff(phrases.word_starts)[pairs])
    listed = pl.DataFrame(
        {"pair": pairs, "key": keys["key"].gather(ragged.row_of(starts)), "words": spelt}
    )
    shares = listed.join(table.select("key", "words", "share"), ["key", "words"])
    share = np.zeros(len(phrases.scores), np.float32)
    np.maximum.at(share, shares["pair"].to_numpy(), np.exp(shares["share"].to_numpy()))
    return found._replace(
        phrases=phrases._replace(scores=np.column_stack([phrases.scores, share > 0, share]))
    )
