# The checked config, and what all rules share. Paths are relative to the results folder.

import json
import sys
from pathlib import Path

from lexmt import strategies
from lexmt.experiment import files_of, open_experiment, show_scores

given = workflow.config_settings
config = open_experiment(given.configfiles, given.config, Path(workflow.basedir))
PAIRS, STRATEGIES = config["pairs"], config["strategies"]
RUNS = range(1, config["tuning"]["runs"] + 1)
SIDES = ["source", "target"]
SCORED = [
    (pair, strategy, testset)
    for pair in PAIRS
    for testset in PAIRS[pair]["test"]
    for strategy in STRATEGIES
]
PYTHON = sys.executable


wildcard_constraints:
    pair=r"[a-z]{2,3}[\w]*-\w+",
    strategy=r"[a-z0-9+-]+",
    testset=r"[^/]+",
    side="source|target",
    run=r"\d+",


def job(name):
    """The command that calls a function of `lexmt.jobs`."""
    arguments = "{threads} {log:q} {params.files:q} {params.settings:q}"
    return "{PYTHON:q} -m lexmt.jobs " + f"{name} {arguments}"


def files(wildcards, input, output):
    """A rule's named inputs and outputs, for its job."""
    named = {"input": input, "output": output}
    return json.dumps(
        {kind: {k: v for k, v in paths.items() if v} for kind, paths in named.items()}
    )


def settings(*wanted, **values):
    """All else that a job's result depends on: wildcards, and values or functions of them."""

    def evaluate(wildcards):
        found = {k: v(wildcards) if callable(v) else v for k, v in values.items()}
        return json.dumps({k: wildcards[k] for k in wanted} | found, sort_keys=True)

    return evaluate


def strategy_of(wildcards):
    return strategies.parse(wildcards.strategy)


def shared(pattern, name_for):
    """`pattern`, under the name of the simplest strategy for which the file is the same."""
    return lambda wildcards: expand(
        pattern,
        **{**wildcards, "strategy": name_for(wildcards.strategy)},
        allow_missing=True,
    )[0]


def modelled_as(strategy):
    """Strategies share one language model, unless their entries are added to it."""
    if config["lm"]["add_entries"]:
        return strategies.trained_as(strategy)
    return strategies.BASELINE


def appended_entries(wildcards):
    names = [name for name, _ in strategy_of(wildcards).appends]
    return [f"work/{wildcards.pair}/lexicon/{name}.parquet" for name in names]


def appended_copies(wildcards):
    return [copies for _, copies in strategy_of(wildcards).appends]


def model_parts(wildcards):
    """What the decoder needs for a strategy."""
    folder = f"work/{wildcards.pair}"
    return {
        "lm": f"{folder}/{modelled_as(wildcards.strategy)}/lm",
        "phrases": f"{folder}/{strategies.trained_as(wildcards.strategy)}/phrases",
    }


def output_parts(wildcards):
    """What turns a strategy's drafts into text."""
    parts = {"casing": f"work/{wildcards.pair}/text/target.casing.json"}
    if strategy_of(wildcards).replaces_unknown:
        parts["one_best"] = f"work/{wildcards.pair}/lexicon/one_best.parquet"
    return parts


def tuning_runs(wildcards):
    name = strategies.decoded_as(wildcards.strategy)
    return [f"work/{wildcards.pair}/{name}/tuned.{run}.json" for run in RUNS]


def corpus_specs(wildcards):
    kind, _, name = wildcards.corpus.partition(".")
    return PAIRS[wildcards.pair][kind][name] if name else PAIRS[wildcards.pair][kind]
