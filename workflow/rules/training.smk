# The language model, the word alignment and the phrases.


rule language_model:
    input:
        words=target_text,
        entries=appended_entries,
    output:
        lm=directory("work/{pair}/{strategy}/lm"),
    log:
        "logs/{pair}/{strategy}/lm.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=20, seconds=2),
    params:
        files=files,
        settings=settings(order=config["lm"]["order"], copies=appended_copies),
    shell:
        job("training.language_model")


rule training_pairs:
    input:
        words=expand("work/{{pair}}/text/{side}.words", side=SIDES),
        entries=appended_entries,
        expressions=joined_expressions,
    output:
        bitext=directory("work/{pair}/{strategy}/bitext"),
    log:
        "logs/{pair}/{strategy}/pairs.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=12, seconds=1),
    params:
        files=files,
        settings=settings(
            limits=without(config["corpus"], "remove_overlap"), copies=appended_copies
        ),
    shell:
        job("training.training_pairs")


rule extract:
    input:
        bitext=shared("work/{pair}/{strategy}/bitext", strategies.paired_as),
        links="work/{pair}/{strategy}/links",
    output:
        phrases=directory("work/{pair}/{strategy}/phrases"),
    log:
        "logs/{pair}/{strategy}/extract.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=15, seconds=2),
    params:
        files=files,
        settings=settings(max_length=config["phrases"]["max_length"]),
    shell:
        job("training.extract")
