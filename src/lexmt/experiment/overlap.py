"""Whether changed dev and test sets remove other training pairs than the old ones did.

Snakemake plans a run before any job has looked. So the sets are no inputs of `hold_out`. That
job records what it removed, and its setting `removal` changes only if the sets would now remove
something else.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from lexmt.corpus.read import Parallel
from lexmt.errors import InputError
from lexmt.experiment import records
from lexmt.experiment.inputs import checksums_of
from lexmt.languages import parse_pair

Specs = Sequence[dict[str, Any]]


def removal(pair: str, held: Specs) -> str:
    before, sets = records.read("overlap", pair), _identity(held)
    if not before:
        return sets
    with suppress(InputError, OSError):  # the job will say what is wrong
        if before["sets"] == sets or before["removed"] == _removed(pair, held_sets(pair, held)):
            return str(before["removal"])
    return records.digest([before["removal"], sets])


def held_sets(pair: str, held: Specs) -> list[Parallel]:
    from lexmt.corpus.sources import read_corpus  # slow to load, and seldom needed for planning

    return [read_corpus(spec, parse_pair(pair)) for spec in held]


def record(pair: str, held: Specs, removal: str, training: bytes, lines: list[Parallel]) -> None:
    """`training` are the fingerprints of the whole corpus, and `lines` the `held_sets`."""
    records.write("overlap", pair, None)
    records.record_path("sentences", pair).write_bytes(training)
    found = {"sets": _identity(held), "removal": removal, "removed": _removed(pair, lines)}
    records.write("overlap", pair, found)


def _identity(held: Specs) -> str:
    return records.digest([held, checksums_of(held)])


def _removed(pair: str, lines: list[Parallel]) -> str:
    import numpy as np

    from lexmt.corpus.holdout import overlapping

    training = np.fromfile(records.record_path("sentences", pair), np.uint64)
    return records.digest(np.flatnonzero(overlapping(training.reshape(2, -1), lines)).tolist())
