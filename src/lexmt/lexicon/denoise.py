"""Du, Way and Zydron's (2016) denoising rules, chosen by the scripts of the two languages."""

from collections.abc import Mapping

import polars as pl

from lexmt import languages
from lexmt.errors import InputError
from lexmt.io.tables import join_words, numbered
from lexmt.languages import Pair
from lexmt.text.symbols import symbol_of
from lexmt.text.tokenise import PLAIN, Tokeniser, Tokenisers, fold, folded

SIDES = ("source", "target")
_BATCH = 200_000  # terms that are tokenised together
DUPLICATE = "duplicate"  # what drops an entry that normalising makes equal to a better one


def rules_for(pair: Pair) -> dict[str, pl.Expr]:
    """Each rule's name, and which entries it drops. They apply in this order."""
    sides = {code: pl.col(name).str for name, code in zip(SIDES, pair, strict=True)}
    western = [code for code in pair if not languages.is_east_asian(code)]
    english = [code for code in pair if languages.base(code) == "en"] or western
    rules = {}
    if len(western) == 2:
        rules["east_asian"] = pl.any_horizontal(pl.col(SIDES).str.contains(languages.EAST_ASIAN))
    if english:
        rules["symbols"] = pl.any_horizontal(
            sides[code].contains(r"[^\p{L}\p{M}\p{Nd} ]") for code in english
        )
    if len(western) == 2:
        rules["punctuation"] = pl.any_horizontal(pl.col(SIDES).str.contains(r"\p{P}"))
    if own := [code for code in pair if languages.script(code) not in ("Latn", None)]:
        rules["script"] = pl.any_horizontal(
            ~sides[code].contains(languages.letters(code)) for code in own
        )
    rules["identical"] = sides[pair.source].to_lowercase() == sides[pair.target].to_lowercase()
    if all(map(languages.has_spaces, pair)):
        source, target = (side.count_matches(" ", literal=True) + 1 for side in sides.values())
        rules["length_ratio"] = (source > 2 * target) | (target > 2 * source)
    return rules


def denoise(
    raw: pl.DataFrame, tokenisers: Tokenisers, switches: Mapping[str, bool]
) -> pl.DataFrame:
    """All entries, normalised, and with the best translation of each term first. New columns:

    source_words, target_words  the terms as the engine's words, with spaces between
    target_cased                the target's words in their own case
    dropped_by                  the first rule that drops the entry, or null if it is kept
    """
    merit = ~pl.col("trusted"), pl.col("files").bitwise_count_zeros(), pl.col("rank")
    table = raw[raw.select(pl.arg_sort_by(merit, maintain_order=True)).to_series()]
    for side, tokeniser in zip(SIDES, tokenisers, strict=True):
        terms, rows = numbered(table[side])
        prepared = _prepared(terms, tokeniser).select(
            pl.col("text").alias(side), pl.col("words").alias(f"{side}_words"), target_cased="cased"
        )
        table = table.with_columns(prepared[rows])
    rules = {
        name: rule for name, rule in rules_for(tokenisers.pair).items() if switches.get(name, True)
    }
    causes = pl.Enum([*rules, DUPLICATE])
    verdicts = [
        pl.when(rule & ~pl.col("trusted")).then(pl.lit(name, causes))
        for name, rule in rules.items()
    ]
    table = table.filter((pl.col("source_words") != "") & (pl.col("target_words") != ""))
    table = table.with_columns(dropped_by=pl.coalesce(*verdicts, pl.lit(None, causes)))
    kept = pl.col("dropped_by").is_null()
    repeated = ~pl.struct("source_words", "target_words", kept).hash().is_first_distinct()
    verdict = pl.when(kept & repeated & ~pl.col("trusted")).then(pl.lit(DUPLICATE, causes))
    return table.with_columns(dropped_by=verdict.otherwise("dropped_by"))


def _prepared(terms: pl.Series, tokeniser: Tokeniser) -> pl.DataFrame:
    """Each term's normal `text`, and its `words` in the engine's form and `cased`."""
    if not languages.has_spaces(tokeniser.language):
        letter = languages.letters(tokeniser.language)
        terms = terms.str.replace_all(f"({letter}) ", "$1").str.replace_all(f" ({letter})", "$1")
        # The Chinese Open Wordnet marks a suffix with a plus.
        terms = terms.str.replace_all(f"({letter})[+]({letter})", "$1$2")
    table, term = terms.to_frame("text").with_row_index(), pl.col("text")
    plain = table.filter(term.str.contains(PLAIN)).with_columns(
        words=term.str.to_lowercase(), cased=term
    )
    parts = [plain]
    for rows in table.filter(~term.str.contains(PLAIN)).iter_slices(_BATCH):
        lines = [tokeniser.normalise(text) for text in rows["text"].to_list()]
        cased = tokeniser(lines)
        forms = (
            join_words(folded(cased, way))
            for way in (fold, lambda token: symbol_of(token) or token)
        )
        parts.append(rows.with_columns(text=pl.Series(lines), words=next(forms), cased=next(forms)))
    return pl.concat(parts).sort("index")


def kept[Table: (pl.DataFrame, pl.LazyFrame)](lexicon: Table) -> Table:
    return lexicon.filter(pl.col("dropped_by").is_null())


def funnel(lexicon: pl.DataFrame) -> dict[str, int]:
    """How many entries were read, how many each rule dropped, and how many are kept.

    A lexicon of which nothing is kept is an error.
    """
    dropped = lexicon["dropped_by"]
    counts = {rule: int((dropped == rule).sum()) for rule in dropped.dtype.categories}  # type: ignore[attr-defined]
    if not dropped.null_count():
        causes = ", ".join(f"{count:,} by {rule}" for rule, count in counts.items() if count)
        raise InputError(
            f"Denoising drops every entry of the lexicon: {causes}. Mark a curated glossary "
            "`trusted: true`, or switch the rule off under `denoise`."
        )
    return {"read": len(lexicon), **counts, "kept": dropped.null_count()}
