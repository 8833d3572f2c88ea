"""Which jobs run after each kind of change. A job is named by its log."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from helpers import (
    ROOT,
    lexmt,
    lines_of,
    read_scores,
    toy_experiment,
    toy_pairs,
    write,
    write_corpus,
)

SUMMARIES = {"scores", "report"}
STRATEGIES = ["baseline", "uem", "ced", "api"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reruns") / "experiment"
    lexmt("run", toy_experiment(folder, strategies=STRATEGIES, tuning={"runs": 1, "iterations": 1}))
    return folder, shutil.copytree(folder, folder.with_name("kept"))


@pytest.fixture
def folder(finished):
    """The finished experiment, which is put back afterwards."""
    yield finished[0]
    shutil.rmtree(finished[0])
    shutil.copytree(finished[1], finished[0])


def change(folder, pair=(), **settings):
    config = json.loads((folder / "config.yaml").read_bytes()) | settings
    config["pairs"]["en-pl"].update(pair)
    write(folder / "config.yaml", [json.dumps(config)])


def planned(folder, *options, **more):
    plan = lexmt("run", folder / "config.yaml", "-n", *options, "--quiet", "host", **more)
    return {name.removeprefix("en-pl/") for name in re.findall(r"log: logs/(\S+)\.log", plan)}


def from_finishing(strategy, testset="test"):
    return {f"{strategy}/{job}.{testset}" for job in ("finish", "evaluate")}


def from_decoding(strategy, testset="test"):
    return {f"{strategy}/decode.{testset}.0-1"} | from_finishing(strategy, testset)


def from_alignment(strategy):
    jobs = ("align", "extract", "tune.1", "package")
    return {f"{strategy}/{job}" for job in jobs} | from_decoding(strategy)


def test_a_comment_a_date_or_the_thread_count_reruns_nothing(folder):
    assert planned(folder) == set()
    write(folder / "config.yaml", ["# a note", *lines_of(folder / "config.yaml")])
    (folder / "train.en").touch()
    assert planned(folder, "--cores", 1) == planned(folder, "--cores", 16) == set()


def test_a_run_with_nothing_to_do_still_gives_the_answer(folder):
    output = lexmt("run", folder / "config.yaml")
    assert output.count("en-pl, test: ") == 1 and str(folder / "results/report.html") in output


def test_a_new_strategy_runs_only_its_own_jobs(folder):
    change(folder, strategies=[*STRATEGIES, "cem"])
    own = {"select/cem", "cem/pairs", "describe_lexicon"} | from_alignment("cem")
    assert planned(folder) == own | SUMMARIES


def test_a_new_pair_runs_only_its_own_jobs(folder):
    pair = json.loads((folder / "config.yaml").read_bytes())["pairs"]["en-pl"]
    change(folder, pairs={"en-pl": pair, "pl-en": pair})
    assert {job for job in planned(folder) if not job.startswith("pl-en/")} == SUMMARIES


def add_test_set(folder, pairs):
    write_corpus(folder / "new", pairs)
    change(folder, {"test": {"test": "test", "new": "new"}})


def test_a_new_test_set_runs_only_its_own_jobs(folder):
    add_test_set(folder, [("The wolf sees the wolf today.", "Ten wilk widzi ten wilk.")])
    own = {"read/set.test.new", "tokenise/set.test.new", "terms/new"} | from_finishing("api", "new")
    own = own.union(*(from_decoding(strategy, "new") for strategy in STRATEGIES[:3]))
    assert planned(folder) == own | SUMMARIES
    lexmt("run", folder / "config.yaml")
    assert len(read_scores(folder / "results")) == 2 * len(STRATEGIES)
    assert planned(folder) == set()


def test_a_new_test_set_that_overlaps_retrains(folder):
    training = folder / "results/work/en-pl/text/train/source.txt"
    line = lines_of(training)[0]
    add_test_set(folder, [(line.upper(), "Coś.")])
    assert planned(folder) >= from_alignment("baseline") | {"read/hold_out", "baseline/lm"}
    lexmt("run", folder / "config.yaml", "work/en-pl/text/train")
    assert line not in lines_of(training) and "read/hold_out" not in planned(folder)
    change(folder, {"test": {"test": "test"}})
    assert "read/hold_out" in planned(folder)


def test_ceds_share_reruns_only_ced(folder):
    change(folder, ced={"share": 0.5})
    own = {"select/ced", "ced/pairs", "describe_lexicon"} | from_alignment("ced")
    assert planned(folder) == own | SUMMARIES


def test_a_changed_lexicon_leaves_the_baseline(folder):
    write(folder / "words.tsv", [*lines_of(folder / "words.tsv"), "fox\tlis"])
    jobs = planned(folder)
    assert jobs >= {"ingest", "denoise"} | from_alignment("uem") | from_finishing("api")
    assert not [job for job in jobs if job.startswith(("baseline/", "read/", "tokenise/"))]


@pytest.mark.parametrize("date", ["older", "the same"])
def test_a_replaced_corpus_reruns_all_that_depends_on_it(folder, date):
    before = (folder / "train.pl").stat()
    write(folder / "train.pl", lines_of(folder / "train.pl")[::-1])
    os.utime(folder / "train.pl", ns=(0, 0 if date == "older" else before.st_mtime_ns))
    logs = folder / "results/logs"
    every = {str(p.relative_to(logs))[:-4].removeprefix("en-pl/") for p in logs.rglob("*.log")}
    spared = {"ingest", "denoise", "rank_words", "terms/test"}
    spared |= {f"{job}/set.{name}" for job in ("read", "tokenise") for name in ("dev", "test.test")}
    assert planned(folder) == every - spared


def test_an_upgrade_reruns_the_stage_that_it_changes_and_those_after(folder, tmp_path):
    package = shutil.copytree(ROOT / "src/lexmt", tmp_path / "lexmt")
    upgraded = {"env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    aligner = package / "engine/align/aligner.py"
    write(aligner, ["# a comment", aligner.read_text().replace("Symmetrised links.", "Links.")])
    assert planned(folder, **upgraded) == set()
    write(aligner, [aligner.read_text().replace("VOTES = ", "VOTES = 1 + ")])
    after = {"api/package"}.union(from_finishing("api"), *map(from_alignment, STRATEGIES[:3]))
    assert planned(folder, **upgraded) == after | SUMMARIES


def test_a_failed_run_leaves_no_stale_number_and_says_why(folder):
    write_corpus(folder / "test", toy_pairs(40, 3))
    write(folder / "test.pl", ["Kot."])
    message = lexmt("run", folder / "config.yaml", fails=True)
    assert re.search(r"test.pl has 1\.\nIts log is \S+/results/logs/en-pl/read/\S+\.log", message)
    assert not any(
        (folder / "results" / name).exists() for name in ("scores.tsv", "report.html", "tables")
    )


@pytest.mark.parametrize(
    "name",
    [
        "tables/uncovered.en-pl.tsv",
        "en-pl/ced/system/notes",
        "en-pl/ced/test.txt",
        "logs/report.log",
    ],
)
def test_a_users_file_in_the_results_is_never_replaced(folder, name):
    own = write(folder / "results" / name, ["mine"])
    change(folder, ced={"share": 0.5})
    assert str(own) in lexmt("run", folder / "config.yaml", fails=True)
    assert lines_of(own) == ["mine"]


def test_a_large_set_is_decoded_in_shards_with_the_same_result(folder):
    output = folder / "results/en-pl/api/test.txt"
    whole = output.read_bytes()
    change(folder, cluster={"shard_megabytes": 0.0012})
    assert {f"baseline/decode.test.{n}-3" for n in range(3)} <= planned(folder)
    lexmt("run", folder / "config.yaml", "en-pl/api/test.txt")
    assert output.read_bytes() == whole


def test_snakemakes_own_tools_work(folder):
    def snakemake(*options):
        command = [sys.executable, "-m", "snakemake", "--configfile", folder / "config.yaml"]
        done = subprocess.run([*command, *options], cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    snakemake("--lint")
    assert "write_report" in snakemake("--dag")
    snakemake("--report", folder / "workflow.html")
    assert "scores.tsv" in (folder / "workflow.html").read_text("utf-8")
