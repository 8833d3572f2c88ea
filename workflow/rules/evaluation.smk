# Scores and significance.


rule evaluate:
    input:
        corpus="sets/{pair}/test.{testset}",
        tokens=tokens_path("{pair}", "test.{testset}"),
        words="work/{pair}/text/target.words",
        runs="work/{pair}/{strategy}/finished/{testset}.json",
    output:
        scores="work/{pair}/{strategy}/scores/{testset}.json",
        details="work/{pair}/{strategy}/details/{testset}.json",
    log:
        "logs/{pair}/{strategy}/evaluate.{testset}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=20, seconds=10),
    params:
        files=files,
        settings=settings("pair"),
    shell:
        job("evaluation.evaluate")


rule find_terms:
    input:
        lexicon=lambda wildcards: offline_lexicon(wildcards) or looked_up(wildcards),
        corpus="sets/{pair}/test.{testset}",
        tokens=tokens_path("{pair}", "test.{testset}"),
    output:
        terms="work/{pair}/terms/{testset}.json",
    log:
        "logs/{pair}/terms/{testset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=5, seconds=1),
    params:
        files=files,
        settings=settings("pair"),
    shell:
        job("terms.find_terms")


rule tabulate:
    input:
        scores=[scores_path(*key) for key in SCORED],
        terms=[f"work/{p}/terms/{t}.json" for p, t in TESTED if USES_LEXICON],
    output:
        table=report("scores.tsv", category="Results"),
        summaries=hooks.SUMMARIES,
    log:
        "logs/scores.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=5, seconds=2),
    params:
        files=files,
        settings=settings(
            sets=TESTED,
            tuned_as={name: strategies.decoded_as(name) for name in STRATEGIES},
            seed=config["seed"],
        ),
    shell:
        job("summary.tabulate")
