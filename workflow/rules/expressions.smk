# Multiword expressions: their three lexicons, and the tables of their analysis.


rule list_expressions:
    input:
        user_files(expression_lists),
    output:
        lexicon=directory("work/{pair}/expressions/listed"),
    log:
        "logs/{pair}/expressions/listed.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=10, seconds=2),
    params:
        files=files,
        checksums=checksums(expression_lists),
        settings=settings(
            "pair",
            text=config["text"],
            wordnet=of_pair("wordnet"),
            lists=of_pair("expressions"),
        ),
    shell:
        job("expressions.listed")


rule find_ngrams:
    input:
        phrases="work/{pair}/baseline/phrases",
        corpora=lambda wildcards: list(sets_of(wildcards.pair)),
    output:
        lexicon=directory("work/{pair}/expressions/ngrams"),
    log:
        "logs/{pair}/expressions/ngrams.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=3, seconds=1),
    params:
        files=files,
        settings=settings("pair", text=config["text"]),
    shell:
        job("expressions.ngrams")


rule learn_expressions:
    input:
        phrases="work/{pair}/baseline/phrases",
        listed=lambda wildcards: (
            expressions_path(wildcards, "listed")
            if expression_lists(wildcards)
            else []
        ),
    output:
        lexicon=directory("work/{pair}/expressions/learned"),
    log:
        "logs/{pair}/expressions/learned.log",
    conda:
        ENVIRONMENT
    threads: up_to(4)
    resources:
        **needs(memory=8, seconds=2),
    params:
        files=files,
        settings=settings("pair"),
    shell:
        job("expressions.learned")


rule analyse_expressions:
    input:
        lexicons=lambda wildcards: [expressions_path(wildcards, n) for n in EXPRESSIONS],
        corpora=lambda wildcards: list(sets_of(wildcards.pair))[1:],
        tokens=lambda wildcards: list(REPORTED[wildcards.pair]["tokens"].values())[1:],
        scores=lambda wildcards: [
            scores_path(*key) for key in SCORED if key[0] == wildcards.pair
        ],
    output:
        facts="work/{pair}/expressions/facts.json",
    log:
        "logs/{pair}/expressions/analysis.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=10, seconds=2),
    params:
        files=files,
        settings=settings(
            strategies=STRATEGIES,
            testsets=lambda wildcards: list(PAIRS[wildcards.pair]["test"]),
        ),
    shell:
        job("analysis.analyse_expressions")
