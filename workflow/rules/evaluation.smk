# Scores and significance.


rule evaluate:
    input:
        corpus="sets/{pair}/test.{testset}",
        runs="work/{pair}/{strategy}/finished/{testset}.json",
    output:
        scores="work/{pair}/{strategy}/scores/{testset}.json",
    log:
        "logs/{pair}/{strategy}/evaluate.{testset}.log",
    params:
        files=files,
        settings=settings("pair", text=config["text"]),
    shell:
        job("evaluation.evaluate")


rule find_terms:
    input:
        lexicon=lambda wildcards: offline_lexicon(wildcards) or looked_up(wildcards),
        corpus="sets/{pair}/test.{testset}",
    output:
        terms="work/{pair}/terms/{testset}.json",
    log:
        "logs/{pair}/terms/{testset}.log",
    params:
        files=files,
        settings=settings("pair", text=config["text"]),
    shell:
        job("terms.find_terms")


rule tabulate:
    input:
        scores=[scores_path(*key) for key in SCORED],
        terms=[f"work/{p}/terms/{t}.json" for p, _, t in SCORED if USES_LEXICON],
    output:
        table="scores.tsv",
    log:
        "logs/scores.log",
    params:
        files=files,
        settings=settings(systems=SCORED, seed=config["seed"]),
    shell:
        job("summary.tabulate")
