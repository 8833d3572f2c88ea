# What `guided` and `control` add to a system.


rule alignment_priors:
    input:
        lexicon="work/{pair}/lexicon/denoised.parquet",
    output:
        priors="work/{pair}/lexicon/priors.json",
    log:
        "logs/{pair}/priors.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=4, seconds=1),
    params:
        files=files,
        settings=settings(),
    shell:
        job("guiding.priors")


rule guide:
    input:
        lexicon=lambda wildcards: (
            looked_up(wildcards) if strategy_of(wildcards).offers_entries else []
        ),
        words=target_text,
        phrases=shared("work/{pair}/{strategy}/phrases", aligned_as),
        casing="work/{pair}/text/source.casing.json",
    output:
        guide=directory("work/{pair}/{strategy}/guide"),
    log:
        "logs/{pair}/{strategy}/guide.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=8, seconds=2),
    params:
        files=files,
        settings=settings(
            "pair",
            seed=config["seed"],
            switches=without(config["guided"], "alignment", "language_model"),
        ),
    shell:
        job("guiding.guide")
