import re
from pathlib import Path

import pytest
import slurm
from helpers import lexmt, outcome, toy_experiment

from lexmt.experiment.resources import needs, threads_for

QUICKLY = ["--slurm-init-seconds-before-status-checks=1", "--seconds-between-status-checks=1"]


def test_requests_grow_with_the_input_and_with_each_attempt(tmp_path):
    (tmp_path / "part").write_bytes(bytes(10_000_000))
    asked = needs(memory=20, seconds=60)
    assert [asked["mem_mb"](None, [], 1), asked["runtime"](None, [], 1)] == [1000, 15]
    assert [asked["mem_mb"](None, [tmp_path], attempt) for attempt in (1, 2)] == [1200, 2400]
    assert [asked["runtime"](None, [tmp_path], attempt) for attempt in (1, 2)] == [25, 50]
    assert [threads_for(["new"] * 50, 1000)(None, paths) for paths in ([], [tmp_path])] == [1, 6]
    assert threads_for(["new"] * 50, 1)(None, [tmp_path]) == 1


@pytest.mark.skipif(not slurm.is_installed(), reason="it needs Debian's slurm-wlm and munge")
def test_slurm_gives_the_same_bytes_even_if_a_job_runs_out_of_memory(tmp_path):
    local, queued = (
        toy_experiment(tmp_path / name, tuning={"runs": 1, "iterations": 1}) for name in "ab"
    )
    lexmt("run", local)
    options = [
        "--set-resources",
        "align:mem_mb=20 if attempt == 1 else 1000",
        "--set-threads",
        "tune=5",
    ]
    with slurm.cluster() as environment:
        lexmt("run", queued, "--profile", "slurm", *options, *QUICKLY, env=environment)
        jobs = Path(environment["SLURM_CONF"]).with_name("jobs.txt").read_text()
    states = re.findall(r"JobState=(\w+)", jobs)
    assert len(states) - 1 == states.count("COMPLETED") > 10
    assert outcome(queued.with_name("results")) == outcome(local.with_name("results"))
    assert "ProcCnt=5" in jobs  # however few cores the submitting machine has
