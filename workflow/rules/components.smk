# The stages of all components. The other stages' rules are made from this one.


rule component:
    """What a component builds for itself: a selection of entries, a table, a model."""
    input:
        unpack(inputs()),
    output:
        result_of("component"),
    log:
        "logs/{pair}/{stage}/{key}.log",
    benchmark:
        "logs/{pair}/{stage}/{key}.tsv"
    conda:
        launch.ENVIRONMENT
    threads: threaded()
    resources:
        **needs(memory=10, seconds=2),
    params:
        job=RUN.job(),
    shell:
        launch.command(IN_CONDA)
