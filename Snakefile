# lexmt: which way of using a lexicon gives the best translations?

from snakemake.utils import min_version

min_version("9.0")


include: "workflow/rules/common.smk"
include: "workflow/rules/components.smk"
include: "workflow/rules/text.smk"
include: "workflow/rules/lexicon.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/moses.smk"
include: "workflow/rules/command.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/results.smk"


rule all:
    default_target: True
    input:
        RUN.public.wanted,


onstart:
    RUN.prepare(workflow.dag)
    check_files()
    RUN.view.start(workflow.dag.needrun_jobs())


onsuccess:
    RUN.view.succeed()


onerror:
    RUN.view.fail()
