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
        user_files(of_pair("monolingual")),
    output:
        words=directory("work/{pair}/text/monolingual.words"),
    log:
        "logs/{pair}/tokenise/monolingual.log",
    params:
        files=files,
        stamps=stamps(of_pair("monolingual")),
        settings=settings(
            "pair",
            text=config["text"],
            specs=of_pair("monolingual"),
        ),
    shell:
        job("text.tokenise_monolingual")
