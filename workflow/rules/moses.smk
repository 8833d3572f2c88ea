# The model that Moses decodes with, made by its own programs.


rule lmplz:
    input:
        words=target_text,
        entries=appended_entries,
    output:
        lm="work/{pair}/{strategy}/lm.bin",
    log:
        "logs/{pair}/{strategy}/lmplz.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=40, seconds=10),
    params:
        files=files,
        settings=settings(
            order=config["lm"]["order"], copies=appended_copies, moses=of_moses("root")
        ),
    shell:
        job("moses.language_model")


rule moses_tables:
    input:
        bitext=shared("work/{pair}/{strategy}/bitext", strategies.paired_as),
        links="work/{pair}/{strategy}/links",
    output:
        tables=directory("work/{pair}/{strategy}/tables"),
    log:
        "logs/{pair}/{strategy}/tables.log",
    conda:
        ENVIRONMENT
    threads: up_to(8)
    resources:
        **needs(memory=20, seconds=60),
    params:
        files=files,
        settings=settings(
            max_length=config["phrases"]["max_length"], moses=of_moses("root")
        ),
    shell:
        job("moses.extract")
