# The training text, as the engine's words.


rule tokenise:
    input:
        corpus="work/{pair}/text/train",
    output:
        words=directory("work/{pair}/text/{side}.words"),
        casing="work/{pair}/text/{side}.casing.json",
    log:
        "logs/{pair}/tokenise/{side}.log",
    params:
        files=files,
        settings=settings("pair", "side", text=config["text"]),
    shell:
        job("text.tokenise")


rule tokenise_monolingual:
    input:
        lambda wildcards: files_of(PAIRS[wildcards.pair]["monolingual"]),
    output:
        words=directory("work/{pair}/text/monolingual.words"),
    log:
        "logs/{pair}/tokenise/monolingual.log",
    params:
        files=files,
        settings=settings(
            "pair",
            text=config["text"],
            specs=lambda wildcards: PAIRS[wildcards.pair]["monolingual"],
        ),
    shell:
        job("text.tokenise_monolingual")
