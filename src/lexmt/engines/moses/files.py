"""A model as the files that Moses loads: its tables, and a `moses.ini`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from lexmt.arrays import ragged
from lexmt.engines.builtin.batch import Batch
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.decode.structures import DECODER_FEATURES, DISTORTION
from lexmt.engines.builtin.phrases.pairs import Options
from lexmt.engines.builtin.phrases.tables_out import NAMES
from lexmt.engines.moses.words import escaped
from lexmt.io.tables import spell, to_bytes

TABLE_NAMES = (NAMES[0], "options-table.gz")


def table_rows(
    batch: Batch, options: Options, columns: Sequence[str], factors: Sequence[Sequence[str]] = ()
) -> pl.DataFrame:
    """`source`, `target`, `scores` and `reordering` as text, with a source phrase's rows together.

    Moses takes the log of a score, so a feature's value n is written as e^n. `factored` is the
    target with further `factors`, each of which has a text for every word of the batch's vocabulary.
    """
    phrases = options.phrases
    groups, edges = np.unique(options.groups, return_index=True)
    starts, pairs = ragged.take(phrases.groups, groups)
    words = [
        pl.Series(escaped(vocabulary)) for vocabulary in (batch.text.vocabulary, batch.vocabulary)
    ]
    source = spell(words[0], batch.text.tokens, options.positions[edges], options.lengths[edges])
    scores = phrases.scores[pairs][:, [batch.features.index(name) for name in columns]]
    numbers = (
        pl.DataFrame(np.exp(values), orient="row") for values in (scores, phrases.reordering[pairs])
    )
    texts = [table.select(pl.concat_str(pl.all(), separator=" ")).to_series() for table in numbers]
    lowered, spans = (
        words[1].str.to_lowercase(),
        (phrases.word_starts[pairs], np.diff(phrases.word_starts)[pairs]),
    )
    target = factored = spell(lowered, phrases.words, *spans)
    if factors:
        joined = pl.select(pl.concat_str(lowered, *map(pl.Series, factors), separator="|"))
        factored = spell(joined.to_series(), phrases.words, *spans)
    return pl.DataFrame(
        {
            "source": source.gather(ragged.row_of(starts)),
            "target": target,
            "factored": factored,
            "scores": texts[0],
            "reordering": texts[1],
        }
    )


def table_text(rows: pl.DataFrame, column: str) -> bytes:
    target = "factored" if column == "scores" else "target"
    return to_bytes(rows.select(pl.concat_str("source", target, column, separator=" ||| ")), "\t")


class Layout(NamedTuple):
    """Which of a model's features each of Moses' phrase tables has."""

    tables: list[list[str]]
    factor_models: Mapping[
        str, int
    ] = {}  # the order of each further factor's model, in FEATURE.arpa

    def names(self) -> dict[str, Sequence[str]]:
        """Each of Moses' features, and ours that it stands for."""
        theirs = ("Distortion0", "LM0", "WordPenalty0", "PhrasePenalty0")
        single = {
            name: [ours] for name, ours in zip(theirs, DECODER_FEATURES[DISTORTION:], strict=True)
        }
        tables = {f"TranslationModel{n}": columns for n, columns in enumerate(self.tables)}
        models = {f"LM{n}": [name] for n, name in enumerate(self.factor_models, 1)}
        return {"LexicalReordering0": DECODER_FEATURES[:DISTORTION], **single, **tables, **models}

    def ini(
        self,
        weights: Mapping[str, float],
        lm: str,
        order: int,
        search: Search,
        folder: str = "",
        stack: int = 0,
    ) -> list[str]:
        """`folder` comes before the tables' names. A `stack` size asks for the full beam search."""
        factors = "input-factor=0 output-factor=0"
        more = "".join(f",{n + 1}" for n in range(len(self.factor_models)))
        models = [
            f"KENLM name=LM{n} factor={n} path={folder}{name}.arpa order={size}"
            for n, (name, size) in enumerate(self.factor_models.items(), 1)
        ]
        tables = [
            f"PhraseDictionaryMemory name=TranslationModel{n} num-features={len(columns)} "
            f"path={folder}{TABLE_NAMES[n]} {factors}{more} table-limit={search.table_limit}"
            for n, columns in enumerate(self.tables)
        ]
        reordering = f"LexicalReordering name=LexicalReordering0 num-features=6 {factors}"
        sections: dict[str, Sequence[object]] = {
            "input-factors": [0],
            "mapping": [f"{n} T {n}" for n in range(len(tables))],
            "distortion-limit": [search.distortion_limit],
            "search-algorithm": [int(not stack)],
            "cube-pruning-pop-limit": [search.pop_limit],
            "stack": [stack or search.pop_limit],
            "feature": [
                *("UnknownWordPenalty", "WordPenalty", "PhrasePenalty", "Distortion"),
                *tables,
                f"{reordering} type=wbe-msd-bidirectional-fe-allff path={folder}{NAMES[1]}",
                f"KENLM name=LM0 factor=0 path={lm} order={order}",
                *models,
            ],
            "weight": [
                "UnknownWordPenalty0= 1",
                *(
                    f"{name}= {' '.join(f'{weights[n]:.8g}' for n in ours)}"
                    for name, ours in self.names().items()
                ),
            ],
        }
        return [str(line) for name, lines in sections.items() for line in (f"[{name}]", *lines, "")]

    def weights(self, ini: Sequence[str]) -> dict[str, float]:
        """The reverse, for the weights of an ini that Moses wrote."""
        given = {name: values.split() for name, _, values in (line.partition("= ") for line in ini)}
        return {
            n: float(v)
            for name, ours in self.names().items()
            for n, v in zip(ours, given[name], strict=True)
        }
