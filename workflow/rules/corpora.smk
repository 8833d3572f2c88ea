# Corpora and test sets, in any format, as lines.


rule read_training_corpus:
    input:
        user_files(of_pair("train")),
    output:
        corpus=temp(directory("work/{pair}/text/whole")),
    log:
        "logs/{pair}/read/train.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=10, seconds=2),
    params:
        files=files,
        checksums=checksums(of_pair("train")),
        settings=settings("pair", specs=of_pair("train")),
    shell:
        job("corpora.read")


rule read_set:
    input:
        user_files(set_specs),
        whole=lambda wildcards: (
            f"work/{wildcards.pair}/text/whole"
            if is_drawn(set_specs(wildcards))
            else []
        ),
    output:
        corpus=directory("sets/{pair}/{set}"),
    log:
        "logs/{pair}/read/set.{set}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=10, seconds=2),
    params:
        files=files,
        checksums=checksums(set_specs),
        settings=settings("pair", specs=set_specs),
    shell:
        job("corpora.read")


rule hold_out:
    input:
        whole="work/{pair}/text/whole",
        drawn=drawn_sets,
    output:
        corpus=directory("work/{pair}/text/train"),
    log:
        "logs/{pair}/read/hold_out.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=10, seconds=2),
    params:
        files=files_and(lambda wildcards: {"held": held_specs(wildcards)}),
        settings=settings(
            "pair",
            removal=lambda wildcards: overlap.removal(
                wildcards.pair, held_specs(wildcards)
            ),
        ),
    shell:
        job("corpora.hold_out")
