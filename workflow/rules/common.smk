# The checked config, and what all rules share. Paths are relative to the results folder.

import json
import sys
from pathlib import Path

from lexmt import strategies
from lexmt.experiment import files_of, open_experiment, show_scores, stamps_of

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
USES_LEXICON = any(strategies.parse(name).needs_lexicon for name in STRATEGIES)
EXPRESSIONS = sorted({n for s in STRATEGIES for n in strategies.parse(s).expressions})
PYTHON = sys.executable


wildcard_constraints:
    pair=r"[a-z]{2,3}[\w]*-\w+",
    strategy=r"[a-z0-9+-]+",
    testset=r"[^/]+",
    set=r"[^/]+",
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


def without(group, *names):
    return {key: value for key, value in group.items() if key not in names}


def of_moses(*keys):
    return {key: config["moses"].get(key) for key in keys}


def of_pair(key):
    return lambda wildcards: PAIRS[wildcards.pair][key]


def user_files(specs):
    """The files that a function of the wildcards names in its corpus or lexicon settings."""
    return lambda wildcards: files_of(specs(wildcards))


def stamps(specs):
    return lambda wildcards: stamps_of(files_of(specs(wildcards)))


def strategy_of(wildcards):
    return strategies.parse(wildcards.strategy)


def shared(pattern, name_for):
    """`pattern`, under the name of the simplest strategy for which the file is the same."""
    return lambda wildcards: expand(
        pattern,
        **{**wildcards, "strategy": name_for(wildcards.strategy)},
        allow_missing=True,
    )[0]


def modelled_as(wildcards):
    """Strategies share one language model, unless their entries are added to it."""
    guided = (
        config["guided"]["language_model"] and strategy_of(wildcards).offers_entries
    )
    if guided and offline_lexicon(wildcards):
        return "dtd-1"
    if config["lm"]["add_entries"]:
        return strategies.sharing(wildcards.strategy, "appends")
    return strategies.BASELINE


def appended_entries(wildcards):
    names = [name for name, _ in strategy_of(wildcards).appends]
    return [f"work/{wildcards.pair}/lexicon/{name}.parquet" for name in names]


def appended_copies(wildcards):
    return [copies for _, copies in strategy_of(wildcards).appends]


def aligned_as(strategy):
    if config["guided"]["alignment"]:
        return strategies.aligned_as(strategy)
    return strategies.paired_as(strategy)


def offline_lexicon(wildcards):
    path = f"work/{wildcards.pair}/lexicon/denoised.parquet"
    return path if PAIRS[wildcards.pair]["lexicon"] else []


def looked_up(wildcards):
    """The lexicon in which `api` and `guided` look words up."""
    if config["babelnet"]["online"]:
        return f"work/{wildcards.pair}/lexicon/extended.parquet"
    return offline_lexicon(wildcards)


def priors_for(wildcards):
    wanted = strategy_of(wildcards).offers_entries and offline_lexicon(wildcards)
    return f"work/{wildcards.pair}/lexicon/priors.json" if wanted else []


def target_text(wildcards):
    names = ["target"] + ["monolingual"] * bool(PAIRS[wildcards.pair]["monolingual"])
    return [f"work/{wildcards.pair}/text/{name}.words" for name in names]


def expression_lists(wildcards):
    return PAIRS[wildcards.pair]["wordnet"] + PAIRS[wildcards.pair]["expressions"]


def expressions_path(wildcards, name):
    return f"work/{wildcards.pair}/expressions/{name}"


def joined_expressions(wildcards):
    return expressions_path(wildcards, "listed") if strategy_of(wildcards).joins else []


def scores_path(pair, strategy, testset):
    return f"work/{pair}/{strategy}/scores/{testset}.json"


def model_parts(wildcards):
    """What the decoder needs for a strategy."""
    folder, name = f"work/{wildcards.pair}", wildcards.strategy
    parts = {
        "lm": f"{folder}/{modelled_as(wildcards)}/lm",
        "phrases": f"{folder}/{aligned_as(name)}/phrases",
        "joined": joined_expressions(wildcards),
    }
    for lexicon in strategy_of(wildcards).counts:
        parts[f"mwe_{lexicon}"] = expressions_path(wildcards, lexicon)
    if strategy_of(wildcards).guided:
        parts["guide"] = f"{folder}/{strategies.sharing(name, 'guided')}/guide"
    return parts


def moses_parts(wildcards):
    """What Moses needs beside those, if it is the engine."""
    if config["engine"] != "moses":
        return {}
    folder = f"work/{wildcards.pair}"
    return {
        "binary_lm": f"{folder}/{modelled_as(wildcards)}/lm.bin",
        "tables": f"{folder}/{aligned_as(wildcards.strategy)}/tables",
    }


def output_parts(wildcards):
    """What turns a strategy's drafts into text."""
    parts = {"casing": f"work/{wildcards.pair}/text/target.casing.json"}
    strategy = strategy_of(wildcards)
    if (strategy.appends or strategy.offers_entries) and offline_lexicon(wildcards):
        parts["casing"] = f"work/{wildcards.pair}/lexicon/casing.json"
    if strategy.replaces_unknown:
        parts["one_best"] = f"work/{wildcards.pair}/lexicon/one_best.parquet"
    return parts


def tuning_runs(wildcards):
    name = strategies.decoded_as(wildcards.strategy)
    return [f"work/{wildcards.pair}/{name}/tuned.{run}.json" for run in RUNS]


def sets_of(pair):
    """The folder of the dev set and of each test set, and its settings."""
    tests = {f"test.{name}": specs for name, specs in PAIRS[pair]["test"].items()}
    named = {"dev": PAIRS[pair]["dev"], **tests}
    return {f"sets/{pair}/{name}": specs for name, specs in named.items()}


def set_specs(wildcards):
    return sets_of(wildcards.pair)[f"sets/{wildcards.pair}/{wildcards.set}"]


def is_drawn(specs):
    return any("draw" in spec for spec in specs)


def held_out_sets(wildcards):
    sets, all_of_them = sets_of(wildcards.pair), config["corpus"]["remove_overlap"]
    return [folder for folder, specs in sets.items() if all_of_them or is_drawn(specs)]
