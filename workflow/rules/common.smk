# The checked config, and what all rules share. Paths are relative to the results folder.

import json
from pathlib import Path

import snakemake
from snakemake.settings.types import DeploymentMethod

import lexmt
from lexmt import strategies
from lexmt.experiment import hooks, launch, overlap
from lexmt.experiment.inputs import checksums_of, files_of
from lexmt.experiment.launch import ENVIRONMENT
from lexmt.experiment.opening import open_experiment
from lexmt.experiment.resources import megabytes, needs, threads_for

given = workflow.config_settings
config = open_experiment(given.configfiles, given.config, Path(workflow.basedir))
PAIRS, STRATEGIES = config["pairs"], config["strategies"]
RUNS = range(1, config["tuning"]["runs"] + 1)
SIDES = ["source", "target"]
TESTED = [(pair, testset) for pair in PAIRS for testset in PAIRS[pair]["test"]]
SCORED = [(pair, name, testset) for pair, testset in TESTED for name in STRATEGIES]
USES_LEXICON = any(strategies.parse(name).needs_lexicon for name in STRATEGIES)
EXPRESSIONS = sorted({n for s in STRATEGIES for n in strategies.parse(s).expressions})
SELECTIONS = sorted({n for s in STRATEGIES for n, _ in strategies.parse(s).appends})
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


wildcard_constraints:
    pair=r"[a-z]{2,3}[\w]*-\w+",
    strategy=r"[a-z0-9+-]+",
    testset=r"[^/]+",
    set=r"[^/]+",
    side="source|target",
    run=r"\d+",
    shard=r"\d+",
    shards=r"\d+",


def up_to(threads):
    decoded = set(map(strategies.decoded_as, STRATEGIES))
    systems = [f"work/{pair}/{name}/drafts" for pair in PAIRS for name in decoded]
    cores = workflow.resource_settings.cores if workflow.is_main_process else None
    return threads_for(threads, systems, cores)


def job(name):
    """The command that calls a function of `lexmt.jobs`."""
    return launch.command(name, IN_CONDA)


def files_and(untracked):
    """A rule's named inputs and outputs, and those of its job's settings that cause no rerun."""

    def describe(wildcards, input, output):
        named = {"input": input, "output": output}
        found = {kind: {k: v for k, v in named[kind].items() if v} for kind in named}
        return json.dumps(found | {"untracked": untracked(wildcards)})

    return describe


files = files_and(lambda wildcards: {})


def settings(*wanted, **values):
    """All else that a job's result depends on: wildcards, and values or functions of them."""

    def evaluate(wildcards):
        found = {k: v(wildcards) if callable(v) else v for k, v in values.items()}
        return json.dumps({k: wildcards[k] for k in wanted} | found)

    return evaluate


def without(group, *names):
    return {key: value for key, value in group.items() if key not in names}


def of_moses(*keys):
    return {key: config["moses"].get(key) for key in keys}


def of_pair(key):
    return lambda wildcards: PAIRS[wildcards.pair][key]


def user_files(specs):
    """The files that a function of the wildcards names in its corpus or lexicon settings."""
    return lambda wildcards: ancient(files_of(specs(wildcards)))


def checksums(specs):
    return lambda wildcards: checksums_of(specs(wildcards))


def tuning_seed(run):
    return config["seed"] * 1000 + int(run)


def made_by(wildcards):
    specs = []
    for pair in PAIRS.values():
        used = ["train", "dev", "monolingual"] + ["lexicon"] * USES_LEXICON
        used += ["wordnet", "expressions"] * bool(EXPRESSIONS)
        specs += sum([*map(pair.get, used), *pair["test"].values()], [])
    return {
        "config": config,
        "versions": {"lexmt": lexmt.__version__, "Snakemake": snakemake.__version__},
        "seeds": list(map(tuning_seed, RUNS)),
        "checksums": checksums_of(specs),
    }
