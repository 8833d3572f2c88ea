# Corpora and test sets, read and tokenised.


rule read_corpus:
    """The corpus is train, dev, or test.NAME."""
    input:
        lambda wildcards: files_of(corpus_specs(wildcards)),
    output:
        corpus=directory("work/{pair}/corpora/{corpus}"),
    log:
        "logs/{pair}/read/{corpus}.log",
    params:
        files=files,
        settings=settings("pair", specs=corpus_specs),
    shell:
        job("text.read_corpus")


rule tokenise:
    input:
        corpus="work/{pair}/corpora/train",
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
