# Which files each job needs. Strategies share a file wherever it is the same for them.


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


def drawn_sets(wildcards):
    return [path for path, specs in sets_of(wildcards.pair).items() if is_drawn(specs)]


def held_specs(wildcards):
    """Of the other sets, if their sentences are to be kept out of training."""
    sets = sets_of(wildcards.pair).values()
    held = [spec for specs in sets if not is_drawn(specs) for spec in specs]
    return held if config["corpus"]["remove_overlap"] else []


def draft_shards(wildcards):
    """A large test set is decoded in parts, each a job. Its size is judged without reading it."""
    specs = PAIRS[wildcards.pair]["test"][wildcards.testset]
    size = megabytes(files_of(specs)) + sum(s.get("draw", 0) for s in specs) / 4000
    shards = min(1 + int(size / config["cluster"]["shard_megabytes"]), 100)
    folder = f"work/{wildcards.pair}/{strategies.decoded_as(wildcards.strategy)}/drafts"
    return [f"{folder}/{wildcards.testset}.{n}-{shards}.json" for n in range(shards)]


def tokens_path(pair, name):
    return f"work/{pair}/tokens/{name}.json"


def report_files(pair):
    """What the report reads about a pair."""
    work, tests = f"work/{pair}", PAIRS[pair]["test"]
    decoded = dict.fromkeys(map(strategies.decoded_as, STRATEGIES))
    described = USES_LEXICON and PAIRS[pair]["lexicon"]
    return {
        "words": [f"{work}/text/{side}.words" for side in SIDES],
        "tokens": {
            Path(path).name: tokens_path(pair, Path(path).name)
            for path in sets_of(pair)
        },
        "lexicon": f"{work}/lexicon/facts.json" if described else None,
        "expressions": f"{work}/expressions/facts.json" if EXPRESSIONS else None,
        "tuned": {s: [f"{work}/{s}/tuned.{run}.json" for run in RUNS] for s in decoded},
        "tests": {
            name: {
                "corpus": f"sets/{pair}/test.{name}",
                "terms": f"{work}/terms/{name}.json" if USES_LEXICON else None,
                "details": [f"{work}/{s}/details/{name}.json" for s in STRATEGIES],
            }
            for name in tests
        },
    }


def paths_in(nested):
    if isinstance(nested, dict | list):
        inner = nested.values() if isinstance(nested, dict) else nested
        return [path for one in inner for path in paths_in(one)]
    return [nested] if nested else []


REPORTED = {pair: report_files(pair) for pair in PAIRS}
