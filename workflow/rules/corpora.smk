# Corpora and test sets, in any format, as lines.


rule read_training_corpus:
    input:
        user_files(of_pair("train")),
    output:
        corpus=directory("work/{pair}/text/whole"),
    log:
        "logs/{pair}/read/train.log",
    params:
        files=files,
        stamps=stamps(of_pair("train")),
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
    params:
        files=files,
        stamps=stamps(set_specs),
        settings=settings("pair", specs=set_specs),
    shell:
        job("corpora.read")


rule hold_out:
    input:
        whole="work/{pair}/text/whole",
        held=held_out_sets,
    output:
        corpus=directory("work/{pair}/text/train"),
        counts="work/{pair}/text/train.json",
    log:
        "logs/{pair}/read/hold_out.log",
    params:
        files=files,
        settings=settings(),
    shell:
        job("corpora.hold_out")
