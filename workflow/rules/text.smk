# The training text, as the engine's words.


rule tokenise:
    input:
        corpus="work/{pair}/text/train",
    output:
        words=directory("work/{pair}/text/{side}.words"),
        casing="work/{pair}/text/{side}.casing.json",
    log:
        "logs/{pair}/tokenise/{side}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=8, seconds=5),
    params:
        files=files,
        settings=settings("pair", "side", text=config["text"]),
    shell:
        job("text.tokenise")


rule tokenise_monolingual:
    input:
        user_files(of_pair("monolingual")),
        held=lambda wildcards: (
            list(sets_of(wildcards.pair))
            if config["corpus"]["remove_overlap"]
            else drawn_sets(wildcards)
        ),
    output:
        words=directory("work/{pair}/text/monolingual.words"),
    log:
        "logs/{pair}/tokenise/monolingual.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=25, seconds=5),
    params:
        files=files,
        checksums=checksums(of_pair("monolingual")),
        settings=settings(
            "pair",
            text=config["text"],
            specs=of_pair("monolingual"),
        ),
    shell:
        job("text.tokenise_monolingual")


rule tokenise_set:
    input:
        corpus="sets/{pair}/{set}",
    output:
        tokens="work/{pair}/tokens/{set}.json",
    log:
        "logs/{pair}/tokenise/set.{set}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=60, seconds=10),
    params:
        files=files,
        settings=settings("pair", text=config["text"]),
    shell:
        job("text.tokenise_set")
