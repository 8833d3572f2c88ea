"""Running Moses' and GIZA's programs."""

from functools import partial

from lexmt.programs import run_program

# GIZA++ crashes without USER, which containers and batch jobs often lack.
run = partial(run_program, variables={"LC_ALL": "C", "USER": "lexmt"})
