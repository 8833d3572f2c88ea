"""The lexicon as a table of options, each with what is known of it before any text is seen."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from lexmt import languages
from lexmt.arrays import ragged
from lexmt.arrays.splitting import split_each
from lexmt.arrays.threads import imap
from lexmt.components.adapt.frequencies import COMMON, RAREST
from lexmt.components.guided.features import LONGEST
from lexmt.engines.builtin.align.aligner import align
from lexmt.engines.builtin.align.links import Bitext
from lexmt.engines.builtin.phrases.corpus import index_corpus
from lexmt.engines.builtin.phrases.extract import all_runs, batches, extract
from lexmt.io.tables import spell
from lexmt.languages import Pair
from lexmt.lexicon.denoise import DUPLICATE
from lexmt.lexicon.entries import Kind
from lexmt.text.lemmas import lemma_of

TRANSLATIONS, FORMS = 10, 8  # kept for each term, and for each translation
_PART_LENGTH, _PART_COUNT = 2, 2  # the most words in a part of an entry, and its fewest occurrences
_PART_SHARE = 0.02  # of the uses of its translation, at least
_GLOSS = 3  # a translation with this many more words than its term is an explanation
_FIRST_WORD = r"^(?P<before>)(?P<form>\S+)(?P<after>.*)$"
_LAST_WORD = r"^(?P<before>.* )(?P<form>\S+)(?P<after>)$"


def usable_entries(lexicon: pl.LazyFrame) -> pl.DataFrame:
    """Those that denoising keeps, and those that tell of a word that is best copied."""
    verdict = pl.col("dropped_by").cast(pl.String)
    numbers = pl.col("kind", "support", "rank", "files")
    entries = lexicon.filter(verdict.is_null() | verdict.is_in([DUPLICATE, "identical"]))
    return entries.select(pl.col(pl.String), "dropped_by", numbers).collect()


def _spaces(column: str) -> pl.Expr:
    return pl.col(column).str.count_matches(" ", literal=True)


def _key(language: str) -> pl.Expr:
    """Without spaces where the language has none, so that a term matches however it is segmented."""
    words = pl.col("source_words")
    return words if languages.has_spaces(language) else words.str.replace_all(" ", "", literal=True)


def parts_of(entries: pl.DataFrame, seed: int, threads: int) -> pl.DataFrame:
    """`source_words`, `target_words` and `uses` of the phrase pairs inside entries.

    "Republican Party" and its like teach what "Republican" is, and which translation is the usual one.
    """
    bitext = Bitext(split_each(entries["source_words"]), split_each(entries["target_words"]))
    corpus = index_corpus(bitext, align(bitext, seed, threads), _PART_LENGTH, threads)
    source, target = (pl.Series(side.vocabulary) for side in bitext)

    def table(runs: np.ndarray) -> pl.DataFrame:
        found = extract(corpus, runs)
        often = found.pairs["count"] >= _PART_COUNT
        pairs, lengths = found.pairs[often], runs[ragged.row_of(found.groups)[often], 2]
        return pl.DataFrame(
            {
                "source_words": spell(source, corpus.source.tokens, pairs["source"], lengths),
                "target_words": spell(
                    target, corpus.target.tokens, pairs["target"], pairs["length"]
                ),
                "uses": pairs["count"].astype(np.int64),
            }
        )

    parts = pl.concat(imap(table, batches(all_runs(corpus, _PART_COUNT, threads)), threads))
    # A particle such as 的 is linked to thousands of words, and translates none of them.
    typical = pl.col("uses") >= _PART_SHARE * pl.col("uses").sum().over("target_words")
    return parts.filter(
        typical, ~pl.concat_str("source_words", "target_words").str.contains(r"\p{P}")
    )


def _rarity(frequencies: Mapping[str, float]) -> pl.Expr:
    """Of the rarest of an option's `words`: log10 of its general frequency, less a common word's."""
    if not frequencies:
        return pl.lit(0.0)
    logs = np.clip(np.log10(list(frequencies.values())), RAREST, COMMON) - COMMON
    each = pl.element().replace_strict(list(frequencies), logs, default=RAREST - COMMON)
    return pl.col("words").str.split(" ").list.eval(each).list.min()


def arrange(
    entries: pl.DataFrame, parts: pl.DataFrame, pair: Pair, frequencies: Mapping[str, float]
) -> pl.DataFrame:
    """One row for each `key` and output `words`, the best of each key first."""
    both = {"key": _key(pair.source), "words": pl.col("target_words")}
    listed = (
        entries.filter(
            _spaces("source_words") < LONGEST,
            _spaces("target_words") < _spaces("source_words") + _GLOSS,
        )
        .sort(pl.col("target_cased").str.count_matches(r"\p{Lu}"), maintain_order=True)
        .group_by(**both, maintain_order=True)
        .agg(
            pl.col("target_cased").first(),  # of two spellings, the plainer
            pl.col("kind", "rank").min(),
            pl.col("support").sum(),
            pl.col("files").bitwise_or().bitwise_count_ones(),
            proper=pl.col("source").str.contains(r"^\p{Lu}").any(),
            common=pl.col("source").str.contains(r"^\p{Ll}").any(),
        )
    )
    parts = parts.group_by(**both, maintain_order=True).agg(pl.col("uses").sum())
    table = listed.join(parts, list(both), "full", coalesce=True, maintain_order="left_right")
    weight = pl.col("support").fill_null(0) + pl.col("uses").fill_null(0).sqrt()
    table = table.select(
        *both,
        pl.col("proper", "common").fill_null(True),
        cased=pl.coalesce("target_cased", "words"),
        support=weight.log(),
        share=(weight / weight.sum().over("key")).log(),
        inverse=(weight / weight.sum().over("words")).log(),
        rank=-pl.col("rank").fill_null(1).log1p(),
        files=pl.col("files").fill_null(1) - 1,
        title=pl.col("kind").eq_missing(Kind.TITLE.value),
        weak=pl.col("kind").fill_null(0) > Kind.TITLE.value,
        part=pl.col("kind").is_null(),
    )
    merit = pl.col("share") + pl.col("files") + pl.col("rank") / 4 - pl.col("part")
    merit += _rarity(frequencies) / 2
    best = table.sort(merit, descending=True, maintain_order=True)
    return best.filter(pl.int_range(pl.len()).over("key") < TRANSLATIONS)


def with_forms(
    table: pl.DataFrame, frequencies: Mapping[str, float], lemmas: Mapping[str, str]
) -> pl.DataFrame:
    """Each translation, and each with its first or last word in another form that `frequencies` has."""
    words = list(frequencies) if lemmas else []
    forms = pl.DataFrame(
        [words, [lemma_of(word, lemmas) for word in words], [frequencies[word] for word in words]],
        {"form": pl.String, "lemma": pl.String, "count": pl.Float64},
        orient="col",
    )
    share = (pl.col("count") / pl.col("count").sum().over("lemma")).log()
    others = forms.sort("count", descending=True, maintain_order=True).select(
        "lemma", other="form", form_share=share
    )
    others = others.filter(pl.int_range(pl.len()).over("lemma") < FORMS)
    variants = [table.with_columns(inflected=False, form_share=0.0)]
    plain = pl.col("words") == pl.col("cased")
    common = table.filter(plain | pl.col("common"), ~pl.col("part"))  # names stay
    inflected = pl.concat_str("before", "other", "after")
    cased = (
        pl.when(plain)
        .then(inflected)
        .otherwise(inflected.str.head(1).str.to_uppercase() + inflected.str.slice(1))
    )
    common = common.filter(plain | (_spaces("words") == 0))
    for pattern in (_FIRST_WORD, _LAST_WORD):
        variants.append(
            common.with_columns(pl.col("words").str.extract_groups(pattern).struct.unnest())
            .join(forms.select("form", "lemma"), "form", "left", maintain_order="left")
            .with_columns(lemma=pl.coalesce("lemma", "form"))
            .join(others, "lemma", maintain_order="left_right")
            .with_columns(words=inflected, cased=cased, inflected=True)
            .select(variants[0].columns)
        )
    return pl.concat(variants).unique(["key", "words"], keep="first", maintain_order=True)
