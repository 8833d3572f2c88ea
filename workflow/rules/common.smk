# The plan, and what all rules share. Paths are relative to the results folder.
#
# Users ask for files by {pair} and {strategy}: see results.smk. Those are made from the stages'
# results, each of which is a folder work/{pair}/{stage}/{key}. The key is a hash of the stage's
# settings, inputs and code, so strategies share a result exactly when those are equal.

from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from lexmt.experiment import launch
from lexmt.experiment.opening import open_experiment
from lexmt.experiment.resources import needs, threads_for
from lexmt.experiment.run import Run, ending_on_errors

given = workflow.config_settings
config = open_experiment(given.configfiles, given.config, Path(workflow.basedir))


workdir: config["results"]


IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
IS_DRY = workflow.output_settings.dryrun
launch.keep_warm(workflow.is_main_process and not IN_CONDA and not IS_DRY)
RUN = Run(config, workflow)
CORES = workflow.resource_settings.cores if workflow.is_main_process else None
inputs = RUN.inputs


wildcard_constraints:
    pair=r"[a-z]{2,3}\w*-\w+|all",
    strategy=r"[^/]+",
    testset=r"[^/]+",
    set=r"[^/]+",
    key=r"[0-9a-f]{20}",


def result_of(stage):
    return directory(f"work/{{pair}}/{{stage,{stage}}}/{{key}}")


def threaded(jobs=1):
    return threads_for(RUN.plan.models, CORES, jobs)


def check_files():
    with ending_on_errors():
        RUN.plan.check_files()


# A real run does this when it starts, once its stale results are withdrawn.
if IS_DRY:
    check_files()
