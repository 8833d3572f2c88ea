"""Ingesting, denoising and all three selections, on a generated BabelNet dump.

    python benchmarks/lexicon_scale.py --pairs 600000 6000000 --out DIR

The time includes Snakemake. The corpus is tokenised beforehand.
"""

from pathlib import Path

import numpy as np
import polars as pl
from measure import experiment, parser_for, planned, result_of, show, write_config

from lexmt.io.outputs import write_lines
from lexmt.lexicon.denoise import funnel

SYLLABLES = {"EN": ("bcdfghlmnprst", "aeiou"), "PL": ("bcćdgjkłmńprsśwzż", "aąeęioóuy")}
METHODS = ("cem", "uem", "ced")


def words(language: str, count: int, random: np.random.Generator) -> pl.Series:
    """Drawn from a long-tailed vocabulary, which keeps growing with `count`."""
    consonants, vowels = SYLLABLES[language]
    syllables = pl.Series([c + v for c in consonants for v in vowels])
    ranks = np.exp(random.random(count) ** 0.7 * np.log(3e7)).astype(np.int64)
    parts = [syllables.gather(ranks // len(syllables) ** n % len(syllables)) for n in range(5)]
    shown = [pl.when(pl.Series(ranks >= len(syllables) ** n)).then(parts[n]) for n in range(1, 5)]
    return pl.select(pl.concat_str(parts[0], *shown, ignore_nulls=True)).to_series()


def write_dump(path: Path, pairs: int, random: np.random.Generator) -> None:
    """Synsets of one to three lemmas a side, with names, qualifiers and noise, in shuffled rows."""
    synsets, tables = int(pairs / 3.95), []
    for language in SYLLABLES:
        ids = np.repeat(np.arange(synsets), random.integers(1, 4, synsets))

        def some(share: float, text: pl.Series | str, size: int = len(ids)) -> pl.Expr:
            return pl.when(pl.Series(random.random(size) < share)).then(pl.lit(text))

        parts = [pl.lit(words(language, len(ids), random))]
        parts += [some(share, "_" + words(language, len(ids), random)) for share in (0.6, 0.2)]
        parts += [some(0.03, ",_Jr."), some(0.05, "-2"), some(0.01, "_漢"), some(0.1, "_(film)")]
        lemma = pl.concat_str(parts, ignore_nulls=True)
        table = pl.select(
            synset_id=pl.format("bn:{}n", pl.Series(ids).cast(pl.String).str.zfill(8)),
            language=pl.lit(language),
            lemma=pl.coalesce(some(0.5, "") + lemma.str.to_titlecase(), lemma),
            source=pl.Series(["WIKI", "WIKIRED", "WIKT", "WIKITR"]).gather(
                random.integers(4, size=len(ids))
            ),
        )
        tables.append(table)
    pl.concat(tables).sample(fraction=1, shuffle=True, seed=1).write_csv(path, separator="\t")


def run(pairs: int, work: Path, cores: int) -> list[object]:
    work.mkdir(parents=True)
    random = np.random.default_rng(1)
    write_dump(work / "senses.tsv", pairs, random)
    for language in SYLLABLES:
        for name, lines in (("train", pairs // 12), ("dev", 10)):  # Europarl's size, at 6 million
            text = pl.select(
                pl.concat_str([words(language, lines, random) for _ in range(22)], separator=" ")
            )
            write_lines(work / f"{name}.{language.lower()}", text.to_series())
    pair = {"train": "train", "dev": "dev", "test": "dev", "lexicon": "senses.tsv"}
    config = {"pairs": {"en-pl": pair}, "strategies": METHODS}
    write_config(work, **config)
    baseline, *systems = planned(work).systems["en-pl"]
    selections = [stage for system in systems for stage in system.given("training_pairs")]
    experiment(work, cores, *(field.stage.path for field in baseline.words.values()), **config)
    ours = experiment(work, cores, *(stage.path for stage in selections), **config)
    counts = funnel(result_of(work, baseline.lexicon, pl.DataFrame))
    return [counts["read"], *ours]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--pairs", type=int, nargs="+", default=[600_000, 6_000_000])
    options = parser.parse_args()
    run(10_000, options.out / "warm-up", options.cores)
    rows = [run(pairs, options.out / str(pairs), options.cores) for pairs in options.pairs]
    show(rows, ["Raw pairs", "Seconds", "Memory, GB"])


if __name__ == "__main__":
    main()
