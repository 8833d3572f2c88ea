# What a user takes away: translations and systems.


rule finish:
    """Replace unknown words, restore case, and detokenise."""
    input:
        unpack(output_parts),
        drafts=draft_shards,
        tuned=tuning_runs,
    output:
        translation="{pair}/{strategy}/{testset}.txt",
        runs="work/{pair}/{strategy}/finished/{testset}.json",
    log:
        "logs/{pair}/{strategy}/finish.{testset}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=30, seconds=5),
    params:
        files=files,
        settings=settings("pair", text=config["text"]),
    shell:
        job("output.finish")


rule package:
    input:
        unpack(model_parts),
        unpack(output_parts),
        tuned=tuning_runs,
    output:
        system=directory("{pair}/{strategy}/system"),
    log:
        "logs/{pair}/{strategy}/package.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=0, seconds=0.2),
    params:
        files=files,
        settings=settings(
            manifest=lambda wildcards: {
                **wildcards,
                "text": config["text"],
                "decoder": config["decoder"],
            }
        ),
    shell:
        job("output.package")
