# A pair's lexicons, as one table.


rule ingest_lexicon:
    input:
        user_files(of_pair("lexicon")),
    output:
        raw=temp("work/{pair}/lexicon/raw.parquet"),
    log:
        "logs/{pair}/ingest.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=8, seconds=2),
    params:
        files=files,
        checksums=checksums(of_pair("lexicon")),
        settings=settings(
            "pair",
            specs=of_pair("lexicon"),
            leave_out=config["babelnet"]["leave_out"],
        ),
    shell:
        job("lexicon.ingest")


rule denoise:
    input:
        raw="work/{pair}/lexicon/raw.parquet",
    output:
        lexicon="work/{pair}/lexicon/denoised.parquet",
    log:
        "logs/{pair}/denoise.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=8, seconds=2),
    params:
        files=files,
        settings=settings("pair", text=config["text"], rules=config["denoise"]),
    shell:
        job("lexicon.denoise")


rule look_up_online:
    input:
        lexicon=offline_lexicon,
        phrases="work/{pair}/baseline/phrases",
        corpora=lambda wildcards: list(sets_of(wildcards.pair)),
    output:
        extended="work/{pair}/lexicon/extended.parquet",
    log:
        "logs/{pair}/online.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=4, seconds=10),
    params:
        files=files,
        settings=settings(
            "pair",
            text=config["text"],
            rules=config["denoise"],
            babelnet=config["babelnet"],
        ),
    shell:
        job("online.extend")


rule rank_words:
    input:
        lexicon=looked_up,
    output:
        table="work/{pair}/lexicon/one_best.parquet",
    log:
        "logs/{pair}/rank_words.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=3, seconds=1),
    params:
        files=files,
        settings=settings(),
    shell:
        job("lexicon.rank_words")


rule case_entries:
    input:
        lexicon="work/{pair}/lexicon/denoised.parquet",
        words="work/{pair}/text/target.words",
        casing="work/{pair}/text/target.casing.json",
    output:
        extended="work/{pair}/lexicon/casing.json",
    log:
        "logs/{pair}/case_entries.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=3, seconds=1),
    params:
        files=files,
        settings=settings(),
    shell:
        job("lexicon.case_entries")
