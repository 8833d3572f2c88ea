"""The entries that a strategy uses, found by running just those stages, outside any experiment."""

import tempfile
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import asdict
from pathlib import Path

import polars as pl

from lexmt.components import Registry
from lexmt.config.schema import completed_schema
from lexmt.config.strategies import components_of, settings_with
from lexmt.corpus.locate import locate
from lexmt.errors import InputError
from lexmt.io.settings import Config, fill_defaults
from lexmt.io.source import Source
from lexmt.languages import parse_pair
from lexmt.plan.system import System
from lexmt.stages import calls
from lexmt.stages.stage import in_order, replaced


def entries_used_by(
    strategy: str,
    pair: str,
    sources: Sequence[Source],
    leave_out: list[str],
    train: str | None,
    share: float | None,
    threads: int,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The whole lexicon, and each entry that the strategy uses, once however often it appends it."""
    registry = Registry()
    lexicon = [asdict(source) | {"path": source.path.absolute()} for source in sources]
    corpus = [locate(train, parse_pair(pair), Path.cwd())] if train else []
    config: Config = {"babelnet": {"leave_out": leave_out}, "corpus": {"remove_overlap": False}}
    config |= {
        kind.name: {"share": share}
        for kind in registry.kinds
        if "share" in kind.schema and share is not None
    }
    fill_defaults(config, completed_schema(registry))
    config["pairs"] = {pair: {"train": corpus, "dev": [], "test": {}, "lexicon": lexicon}}
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        settings = settings_with(config, {"results": scratch}, registry)
        system = System(strategy, pair, settings, components_of(strategy, settings, registry))
        used = list(filter(None, (component.entries(system) for component in system.components)))
        stages = in_order([system.lexicon, *used])
        if not train and any(stage.rule == "hold_out" for stage in stages.values()):
            raise InputError(f"{strategy} selects entries for a corpus. Name one with --train.")
        for path, stage in stages.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            calls.run(stage.function, replaced(stage.arguments, "value"), Path(path), threads)
        table, *parts = (
            calls.load(pl.DataFrame, Path(stage.path)) for stage in (system.lexicon, *used)
        )
    entries = pl.concat(
        part.select("source", "target", "files") for part in (table.clear(), *parts)
    )
    return table, entries.unique(["source", "target"], keep="first", maintain_order=True)
