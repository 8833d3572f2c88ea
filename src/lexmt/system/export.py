"""A built-in system as a model that Moses loads."""

from pathlib import Path

import numpy as np

from lexmt.arrays import Array
from lexmt.arrays.sentences import RESERVED, from_tokens
from lexmt.arrays.threads import imap
from lexmt.component import having
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.lm.arpa_out import write_arpa
from lexmt.engines.builtin.lm.model import WordModel
from lexmt.engines.builtin.model import Model
from lexmt.engines.builtin.phrases.extract import FEATURES, all_runs, batches
from lexmt.engines.builtin.phrases.index import best_pairs
from lexmt.engines.builtin.phrases.pairs import Options
from lexmt.engines.builtin.phrases.tables_out import NAMES
from lexmt.engines.builtin.source import SourceText
from lexmt.engines.moses.files import Layout, table_rows, table_text
from lexmt.engines.moses.words import escaped
from lexmt.errors import InputError
from lexmt.io.outputs import staged, staged_stream, write_lines
from lexmt.progress import track
from lexmt.system.translator import PhraseBased, Translator
from lexmt.translation.hypothesis import DEFAULT

STACK = 200  # Moses' own default. Its cube pruning is quicker, but misses more best translations.
_FOR_EACH_TEXT = ("add_options", "choose_weights", "binding_terms")


def phrase_based(system: Translator) -> PhraseBased:
    assert isinstance(system, PhraseBased), (
        "no other kind opens unless the user lets its command run"
    )
    return system


def export(system: PhraseBased, folder: Path) -> None:
    """Its tables hold just the translations that the built-in decoder would try."""
    if having(system.model.components, *_FOR_EACH_TEXT):
        raise InputError(
            f"{system.strategy} cannot be exported: its options are made for each text."
        )
    model, weights = system.model, system.weights[DEFAULT]
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty, and is left as it is.")
    search = system.search
    pieces = list(batches(all_runs(model.index.corpus, 1, model.threads)))
    texts = imap(
        lambda runs: _tables(model, runs, model.vector(weights), search), pieces, model.threads
    )
    orders = {name: len(one.lm.levels) - 1 for name, one in _factor_models(model).items()}
    with staged(folder) as scratch:
        with (
            staged_stream(scratch / NAMES[0]) as phrases,
            staged_stream(scratch / NAMES[1]) as reordering,
        ):
            for one, other in track(texts, "exporting", len(pieces)):
                phrases.write(one)
                reordering.write(other)
        for name, words in model.language_models.items():
            with staged_stream(scratch / f"{name}.arpa") as stream:
                write_arpa(
                    words.lm._replace(vocabulary=escaped(words.lm.vocabulary)),
                    stream,
                    model.threads,
                )
        # Moses' unknown words cost 100, so the other weights must be of its usual size.
        size = sum(abs(value) for name, value in weights.items() if name != "copies")
        scaled = {name: value / size for name, value in weights.items()}
        ini = Layout([_columns(model)], orders).ini(
            scaled, "lm.arpa", len(model.lm.levels) - 1, search, stack=STACK
        )
        write_lines(scratch / "moses.ini", ini)


def _factor_models(model: Model) -> dict[str, WordModel]:
    """Each language model but the first reads a factor of its own (Koehn and Hoang 2007)."""
    return {name: one for name, one in model.language_models.items() if name != "lm"}


def _columns(model: Model) -> list[str]:
    added = (name for one in model.components for name in one.features)
    return [*FEATURES, *(name for name in added if name not in model.language_models)]


def _tables(model: Model, runs: Array, weights: Array, search: Search) -> list[bytes]:
    """Each source phrase is taken as a sentence with one edge, which spans it."""
    index = model.index
    corpus = from_tokens(index.corpus.source.tokens, index.source_vocabulary)
    text = corpus.spans(index.corpus.suffixes[runs[:, 0]], runs[:, 2]).compact()
    found = Options(
        text.starts[:-1] + 1, text.lengths, np.arange(text.size), best_pairs(index.corpus, runs)
    )
    batch = model.batch_of(SourceText.of(text), found, index.target_vocabulary)
    options = model.decoder(batch).pruned(weights, search.table_limit)
    factors = [
        escaped(
            [
                one.lm.vocabulary[word] if word >= len(RESERVED) else "UNK"
                for word in one.ids(batch.vocabulary).tolist()
            ]
        )
        for one in _factor_models(model).values()
    ]
    rows = table_rows(batch, options, _columns(model), factors)
    return [table_text(rows, column) for column in ("scores", "reordering")]
