"""Decoding a test set."""

from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.model import Model, Trained
from lexmt.translation.hypothesis import Hypothesis, Tuned


def decode_shard(
    model: Trained,
    tuned: list[Tuned],
    test: Parallel,
    shard: list[int],
    search: Search,
    threads: int,
) -> list[list[Hypothesis]]:
    """With the weights of every tuning run, since they share the look-ups."""
    return Model(model, threads).translate(
        test.shard(*shard), [run.weights for run in tuned], search
    )
