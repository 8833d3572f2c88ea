# The entries that strategies append to the training data.


rule select_all:
    input:
        lexicon="work/{pair}/lexicon/denoised.parquet",
    output:
        entries="work/{pair}/lexicon/all.parquet",
    log:
        "logs/{pair}/select/all.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=3, seconds=1),
    params:
        files=files,
        settings=settings(),
    shell:
        job("selection.select_all")


rule match_corpus:
    input:
        lexicon="work/{pair}/lexicon/denoised.parquet",
        words=expand("work/{{pair}}/text/{side}.words", side=SIDES),
    output:
        matches="work/{pair}/lexicon/matches.parquet",
    log:
        "logs/{pair}/matches.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=5, seconds=1),
    params:
        files=files,
        settings=settings(),
    shell:
        job("selection.match_corpus")


rule select_matching:
    input:
        matches="work/{pair}/lexicon/matches.parquet",
    output:
        entries="work/{pair}/lexicon/{method,cem|uem}.parquet",
    log:
        "logs/{pair}/select/{method}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=3, seconds=1),
    params:
        files=files,
        settings=settings("method"),
    shell:
        job("selection.select_matching")


rule score_entropy:
    input:
        lexicon="work/{pair}/lexicon/denoised.parquet",
        words=expand("work/{{pair}}/text/{side}.words", side=SIDES),
    output:
        scores="work/{pair}/lexicon/entropy.parquet",
    log:
        "logs/{pair}/entropy.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=8, seconds=2),
    params:
        files=files,
        settings=settings(),
    shell:
        job("selection.score_entropy")


rule select_lowest:
    input:
        scores="work/{pair}/lexicon/entropy.parquet",
    output:
        entries="work/{pair}/lexicon/ced.parquet",
    log:
        "logs/{pair}/select/ced.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=3, seconds=1),
    params:
        files=files,
        settings=settings(limits=config["ced"]),
    shell:
        job("selection.select_lowest")
