# Word alignment by the built-in aligner.


rule align:
    input:
        bitext=shared("work/{pair}/{strategy}/bitext", strategies.paired_as),
        priors=priors_for,
    output:
        links=directory("work/{pair}/{strategy}/links"),
    log:
        "logs/{pair}/{strategy}/align.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=24, seconds=4),
    params:
        files=files,
        settings=settings(seed=config["seed"]),
    shell:
        job("training.align")
