# Tuning, and decoding the test sets, by either engine.

DECODING, DECODING_SETTINGS = "decoding", {}
if config["engine"] == "moses":
    DECODING, DECODING_SETTINGS = "moses", {
        "moses": of_moses("root", "decoder", "tuner")
    }
SLOWNESS = 20 if config["engine"] == "moses" else 1


rule tune:
    input:
        unpack(model_parts),
        unpack(moses_parts),
        corpus="sets/{pair}/dev",
    output:
        tuned="work/{pair}/{strategy}/tuned.{run}.json",
    log:
        "logs/{pair}/{strategy}/tune.{run}.log",
    conda:
        ENVIRONMENT
    threads: up_to(8)
    resources:
        **needs(memory=2, seconds=SLOWNESS, text_minutes=60 * SLOWNESS),
    params:
        files=files,
        settings=settings(
            "pair",
            text=config["text"],
            decoder=config["decoder"],
            **DECODING_SETTINGS,
            schedule=without(config["tuning"], "runs"),
            seed=lambda wildcards: tuning_seed(wildcards.run),
        ),
    shell:
        job(f"{DECODING}.tune")


rule decode:
    input:
        unpack(model_parts),
        unpack(moses_parts),
        tuned=tuning_runs,
        corpus="sets/{pair}/test.{testset}",
    output:
        drafts="work/{pair}/{strategy}/drafts/{testset}.{shard}-{shards}.json",
    log:
        "logs/{pair}/{strategy}/decode.{testset}.{shard}-{shards}.log",
    conda:
        ENVIRONMENT
    threads: up_to(8)
    resources:
        **needs(memory=2, seconds=SLOWNESS, text_minutes=5 * SLOWNESS * len(RUNS)),
    params:
        files=files,
        settings=settings(
            "pair",
            text=config["text"],
            decoder=config["decoder"],
            **DECODING_SETTINGS,
            shard=lambda wildcards: [int(wildcards.shard), int(wildcards.shards)],
        ),
    shell:
        job(f"{DECODING}.decode")
