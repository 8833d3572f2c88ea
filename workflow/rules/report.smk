# The report, and the papers' tables.


rule describe_lexicon:
    input:
        lexicon="work/{pair}/lexicon/denoised.parquet",
        selections=expand("work/{{pair}}/lexicon/{method}.parquet", method=SELECTIONS),
        scores="work/{pair}/lexicon/entropy.parquet" if "ced" in SELECTIONS else [],
    output:
        facts="work/{pair}/lexicon/facts.json",
    log:
        "logs/{pair}/describe_lexicon.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=2, seconds=1),
    params:
        files=files,
        settings=settings(),
    shell:
        job("lexicon.describe")


rule write_report:
    input:
        paths_in(REPORTED),
        summaries=hooks.SUMMARIES,
    output:
        page=report("report.html", category="Results"),
        tables=directory("tables"),
    log:
        "logs/report.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=5, seconds=1),
    params:
        files=files,
        settings=settings(files=REPORTED, made_by=made_by),
    shell:
        job("report.report")
