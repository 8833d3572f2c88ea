# What users ask for. Each is made again when the config gives it another key.

TRANSLATION = "{pair}/{strategy}/{testset}.txt"
SYSTEM = "{pair}/{strategy}/system"
SHIPPED = "ship/{pair}"
SET = "sets/{pair}/{set}"
SCORES, TABLES, REPORT = "scores.tsv", "tables", "report.html"


rule publish_translation:
    """A test set, as the tuning run that is best on dev translates it."""
    input:
        unpack(inputs("translations", public=TRANSLATION)),
    output:
        TRANSLATION,
    log:
        f"logs/{TRANSLATION}.log",
    localrule: True
    conda:
        launch.ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=1, seconds=1),
    params:
        job=RUN.job(TRANSLATION),
    shell:
        launch.command(IN_CONDA)


# A system that translates new text.
use rule publish_translation as package with:
    input:
        unpack(inputs("parts", "parts_by_run", "components", "tuned", public=SYSTEM)),
    output:
        directory(SYSTEM),
    log:
        f"logs/{SYSTEM}.log",
    localrule: True
    threads: threaded()
    params:
        job=RUN.job(SYSTEM),


# The chosen system, trained again on all the data. Nothing that is scored depends on it.
use rule publish_translation as ship with:
    input:
        unpack(inputs("parts", "parts_by_run", "components", "tuned", public=SHIPPED)),
    output:
        directory(SHIPPED),
    log:
        f"logs/{SHIPPED}.log",
    localrule: True
    params:
        job=RUN.job(SHIPPED),


# A dev or test set as lexmt read or drew it.
use rule publish_translation as publish_set with:
    input:
        unpack(inputs("lines", public=SET)),
    output:
        directory(SET),
    log:
        f"logs/{SET}.log",
    localrule: True
    params:
        job=RUN.job(SET),


# A row for each pair, strategy and test set.
use rule publish_translation as tabulate with:
    input:
        unpack(inputs("summaries", public=SCORES)),
    output:
        report(SCORES, category="Results"),
    log:
        f"logs/{SCORES}.log",
    localrule: True
    params:
        job=RUN.job(SCORES),


# The papers' tables.
use rule publish_translation as write_tables with:
    input:
        unpack(inputs("summaries", "pairs", "lexicons", public=TABLES)),
    output:
        directory(TABLES),
    log:
        f"logs/{TABLES}.log",
    localrule: True
    params:
        job=RUN.job(TABLES),


# The page that gives the answer.
use rule publish_translation as write_report with:
    input:
        unpack(inputs("summaries", "pairs", "tests", "templates", public=REPORT)),
    output:
        report(REPORT, category="Results"),
    log:
        f"logs/{REPORT}.log",
    localrule: True
    params:
        job=RUN.job(REPORT),
