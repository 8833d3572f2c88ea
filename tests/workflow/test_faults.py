"""After a kill or a full disk, the same command finishes the run. `KILLS=20` tries more moments."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest
from helpers import lexmt, outcome, toy_experiment, write

SETTINGS = {"strategies": ["api"], "tuning": {"runs": 1, "iterations": 1}}
WAYS = [(os.killpg, signal.SIGKILL), (os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    config = toy_experiment(tmp_path_factory.mktemp("calm"), **SETTINGS)
    assert start(config).wait() == 0
    return config.with_name("results")


def start(config):
    return subprocess.Popen(
        [sys.executable, "-m", "lexmt", "run", config],
        stdout=subprocess.DEVNULL,
        stderr=config.with_name("messages").open("w"),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def logs(results):
    return {path: path.stat().st_mtime_ns for path in results.glob("logs/**/*.log")}


def wait_for_jobs(run, results, count):
    while run.poll() is None and len(list(results.glob("logs/**/*.log"))) < count:
        time.sleep(0.02)


def test_without_a_terminal_each_finished_system_gets_a_line(undisturbed):
    first, *lines = undisturbed.with_name("messages").read_text().splitlines()
    assert re.fullmatch(r"Running \d+ jobs, for 2 systems.", first)
    finished = [line.split()[1] for line in lines if re.search(r"is done \(\d of 2\)", line)]
    assert sorted(finished) == ["api", "baseline"] and max(map(len, lines)) <= 80
    others = [line for line in lines if not line.startswith(("en-pl", "  "))]
    assert not others and any("training pairs removed" in line for line in lines)


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLS", 3))))
def test_a_killed_run_finishes_with_the_same_bytes(undisturbed, tmp_path, seed):
    rng, results = random.Random(seed), tmp_path / "results"
    run = start(config := toy_experiment(tmp_path, **SETTINGS))
    wait_for_jobs(run, results, rng.randrange(len(logs(undisturbed)) - 4))
    time.sleep(rng.random() / 2)
    send, number = WAYS[seed % len(WAYS)]
    send(run.pid, number)
    assert run.wait() != 0
    noted = "".join(path.read_text() for path in results.glob(".snakemake/log/*"))
    done = len(re.findall(r"of \d+ steps", noted))
    before = logs(results)
    lexmt("run", config)
    assert outcome(results) == outcome(undisturbed)
    assert len(before.items() & logs(results).items()) >= done


def test_a_job_that_is_run_again_does_not_hide_the_missing_work_after_it(undisturbed, tmp_path):
    """As after a kill between a job's end and Snakemake's note of it."""
    config = toy_experiment(tmp_path, **SETTINGS)
    results = shutil.copytree(undisturbed, tmp_path / "results")
    shutil.rmtree(results / "work/all")
    (results / "scores.tsv").unlink()
    lexmt("run", config, "--forcerun", "evaluate")
    assert outcome(results) == outcome(undisturbed)


def test_a_second_run_is_refused_while_the_first_lives(tmp_path):
    run = start(config := toy_experiment(tmp_path, **SETTINGS))
    wait_for_jobs(run, tmp_path / "results", 1)
    run.send_signal(signal.SIGSTOP)
    try:
        assert "Another run is using" in lexmt("run", config, fails=True)
    finally:
        os.killpg(run.pid, signal.SIGKILL)


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLS", 1))))
def test_a_run_that_filled_its_disk_finishes_once_there_is_room(undisturbed, tmp_path, seed):
    config, results = toy_experiment(tmp_path, **SETTINGS), tmp_path / "results"
    results.mkdir()
    needed = int(subprocess.check_output(["du", "-sk", "--exclude=logs", undisturbed]).split()[0])
    size = random.Random(seed).randrange(16, needed // 2)
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}k", "tmpfs", results]).returncode:
        pytest.skip("mounting a small file system needs root")
    try:
        assert start(config).wait() != 0
        assert "No space left" in (tmp_path / "messages").read_text()
        subprocess.run(["mount", "-o", "remount,size=100m", results], check=True)
        lexmt("run", config)
        assert outcome(results) == outcome(undisturbed)
    finally:
        subprocess.run(["umount", "--lazy", results], check=True)


def test_a_folder_with_someone_elses_results_is_left_alone(tmp_path):
    config = toy_experiment(tmp_path, results=".")
    own = write(tmp_path / "scores.tsv", ["mine"])
    assert str(own) in lexmt("run", config, fails=True)
    assert own.read_text() == "mine\n"
    shutil.copy(own, config)
    assert "left as it is" in lexmt("init", tmp_path, fails=True)
