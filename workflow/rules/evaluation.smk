# Scores and significance.


rule evaluate:
    input:
        corpus="work/{pair}/corpora/test.{testset}",
        runs="work/{pair}/{strategy}/finished/{testset}.json",
    output:
        scores="work/{pair}/{strategy}/scores/{testset}.json",
    log:
        "logs/{pair}/{strategy}/evaluate.{testset}.log",
    params:
        files=files,
        settings=settings("pair"),
    shell:
        job("evaluation.evaluate")


rule tabulate:
    input:
        scores=["work/{}/{}/scores/{}.json".format(*key) for key in SCORED],
    output:
        table="scores.tsv",
    log:
        "logs/scores.log",
    params:
        files=files,
        settings=settings(systems=SCORED, seed=config["seed"]),
    shell:
        job("summary.tabulate")
