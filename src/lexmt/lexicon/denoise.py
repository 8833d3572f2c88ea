"""Du, Way and Zydron's (2016) denoising rules, chosen by the scripts of the two languages."""

from collections.abc import Mapping

import polars as pl

from lexmt import languages
from lexmt.errors import InputError
from lexmt.io.tables import join_words
from lexmt.languages import Pair
from lexmt.text.protect import symbol_of
from lexmt.text.tokenise import Tokeniser, Tokenisers, folded

SIDES = ("source", "target")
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
    table = raw
    for side, tokeniser in zip(SIDES, tokenisers, strict=True):
        table = _with_words(table, side, tokeniser)
    rules = {
        name: rule for name, rule in rules_for(tokenisers.pair).items() if switches.get(name, True)
    }
    verdicts = [
        pl.when(rule & ~pl.col("trusted")).then(pl.lit(name)) for name, rule in rules.items()
    ]
    table = (
        table.filter((pl.col("source_words") != "") & (pl.col("target_words") != ""))
        .with_columns(dropped_by=pl.coalesce(*verdicts, pl.lit(None, pl.String)))
        .sort(
            ~pl.col("trusted"),
            -pl.col("files").bitwise_count_ones().cast(pl.Int32),
            "rank",
            maintain_order=True,
        )
    )
    kept = pl.col("dropped_by").is_null()
    repeated = ~pl.struct("source_words", "target_words", kept).is_first_distinct()
    verdict = pl.when(kept & repeated).then(pl.lit(DUPLICATE)).otherwise("dropped_by")
    return table.with_columns(dropped_by=verdict.cast(pl.Enum([*rules, DUPLICATE])))


def _with_words(table: pl.DataFrame, side: str, tokeniser: Tokeniser) -> pl.DataFrame:
    terms = table.select(pl.col(side).unique(maintain_order=True))
    spelt = terms[side]
    if not languages.has_spaces(tokeniser.language):
        letter = languages.letters(tokeniser.language)
        spelt = spelt.str.replace_all(f"({letter}) ", "$1").str.replace_all(f" ({letter})", "$1")
        # The Chinese Open Wordnet marks a suffix with a plus.
        spelt = spelt.str.replace_all(f"({letter})[+]({letter})", "$1$2")
    lines = [tokeniser.normalise(term) for term in spelt.to_list()]
    cased = tokeniser(lines)
    columns = {
        "normal": pl.Series(lines, dtype=pl.String),
        f"{side}_words": join_words(folded(cased)),
    }
    if side == "target":
        columns["target_cased"] = join_words(folded(cased, lambda token: symbol_of(token) or token))
    joined = table.join(terms.with_columns(**columns), side, maintain_order="left")
    return joined.with_columns(pl.col("normal").alias(side)).drop("normal")


def kept(lexicon: pl.DataFrame) -> pl.DataFrame:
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
