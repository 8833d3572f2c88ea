# lexmt: which way of using a lexicon gives the best translations?

from snakemake.utils import min_version

min_version("9.0")


include: "workflow/rules/common.smk"


workdir: config["results"]


include: "workflow/rules/paths.smk"
include: "workflow/rules/corpora.smk"
include: "workflow/rules/text.smk"
include: "workflow/rules/lexicon.smk"
include: "workflow/rules/selection.smk"
include: "workflow/rules/guiding.smk"
include: "workflow/rules/training.smk"
include: f"workflow/rules/align_{config['aligner']}.smk"
include: "workflow/rules/moses.smk"
include: "workflow/rules/expressions.smk"
include: "workflow/rules/decoding.smk"
include: "workflow/rules/output.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        "scores.tsv",
        "report.html",
        "tables",
        expand("{pair}/{strategy}/system", pair=PAIRS, strategy=STRATEGIES),
        [f"{pair}/{strategy}/{testset}.txt" for pair, strategy, testset in SCORED],


onstart:
    hooks.prepare(workflow.dag)


onsuccess:
    hooks.show_scores()


onerror:
    hooks.show_failures(workflow.dag)
