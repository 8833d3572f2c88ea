# Tuning, and decoding the test sets, by either engine.

DECODING, DECODING_SETTINGS = "decoding", {}
if config["engine"] == "moses":
    DECODING, DECODING_SETTINGS = "moses", {
        "moses": of_moses("root", "decoder", "tuner")
    }


rule tune:
    input:
        unpack(model_parts),
        unpack(moses_parts),
        corpus="sets/{pair}/dev",
    output:
        tuned="work/{pair}/{strategy}/tuned.{run}.json",
    log:
        "logs/{pair}/{strategy}/tune.{run}.log",
    threads: 8
    params:
        files=files,
        settings=settings(
            "pair",
            text=config["text"],
            decoder=config["decoder"],
            **DECODING_SETTINGS,
            schedule=without(config["tuning"], "runs"),
            seed=lambda wildcards: config["seed"] * 1000 + int(wildcards.run),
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
        drafts="work/{pair}/{strategy}/drafts/{testset}.json",
    log:
        "logs/{pair}/{strategy}/decode.{testset}.log",
    threads: 8
    params:
        files=files,
        settings=settings(
            "pair", text=config["text"], decoder=config["decoder"], **DECODING_SETTINGS
        ),
    shell:
        job(f"{DECODING}.decode")
