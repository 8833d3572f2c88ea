"""Which jobs run after each kind of change. A job is named by its step, and by whose work it is."""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from helpers import (
    ROOT,
    change,
    lexmt,
    lines_of,
    outcome,
    plan_of,
    read_scores,
    toy_experiment,
    toy_pairs,
    write,
    write_corpus,
)

SUMMARIES = {"compare", "describe_pair", "tabulate", "write_tables", "write_report"}
STRATEGIES = ["baseline", "uem", "ced", "api"]
TRAINING = {"align", "extract", "tune", "decode"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reruns") / "experiment"
    lexmt("run", toy_experiment(folder, strategies=STRATEGIES, tuning={"runs": 1, "iterations": 1}))
    return folder


@pytest.fixture
def config(finished, tmp_path):
    """That of a copy of the finished experiment, elsewhere and with new dates."""
    return shutil.copytree(finished, tmp_path / "moved", copy_function=shutil.copy) / "config.yaml"


def dry_run(config, *options, **more):
    return re.findall(
        r"log: (logs/\S+)\.log", lexmt("run", config, "-n", *options, "--quiet", "host", **more)
    )


def planned(config, *options):
    stages = {stage.log: stage for stage in plan_of(config).stages.values()}
    found = (stages[log] for log in dry_run(config, *options))
    return {
        one.step if one.step in SUMMARIES else f"{one.label} {one.step}".strip() for one in found
    }


def jobs_of(strategy, *steps):
    return {f"{strategy} {step}" for step in steps}


def from_postprocessing(strategy):
    return jobs_of(strategy, "postprocess", "evaluate", "publish_translation")


def from_pairs(strategy):
    return jobs_of(strategy, "training_pairs", *TRAINING, "package") | from_postprocessing(strategy)


def test_a_move_a_comment_a_date_or_the_thread_count_reruns_nothing(config):
    write(config, ["# a note", *lines_of(config)])
    (config.parent / "train.en").touch()
    assert planned(config, "--cores", 1) == planned(config, "--cores", 16) == set()


@pytest.mark.parametrize("lost", [".*", "work", "logs"])
def test_results_are_known_without_their_records_work_or_logs(config, lost):
    for path in config.parent.glob(f"results/{lost}"):
        shutil.rmtree(path)
    config.with_name("results").rename(config.with_name("new"))
    assert planned(change(config, results="new")) == set()
    assert planned(change(config, seed=2)) >= jobs_of("baseline", *TRAINING) | SUMMARIES


def test_a_run_with_nothing_to_do_still_gives_the_answer(config):
    output = lexmt("run", config)
    assert (
        output.count("en-pl: Ship ") == 1 and str(config.parent / "results/report.html") in output
    )


def test_a_terminal_gets_a_live_view_and_then_the_answer(config):
    shutil.rmtree(config.parent / "results/en-pl/uem")
    screen, terminal = pty.openpty()
    run = subprocess.Popen(
        [sys.executable, "-m", "lexmt", "run", config, "--cores", "1"],
        stdout=terminal,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"},
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # as the run closes its end
        while part := os.read(screen, 4096):
            shown += part
    view, _, answer = shown.decode().partition("\x1b[?25h")  # the cursor comes back
    view = re.sub(r"\x1b\[[\d;?]*\w", "", view)
    assert run.wait() == 0 and re.search(r"en-pl +uem +waiting", view)
    assert re.search(r"en-pl +uem +done", view) and "2 of 2 jobs" in view
    assert "en-pl: Ship " in answer and "job" not in answer


def test_a_new_strategy_runs_only_its_own_jobs(config):
    change(config, strategies=[*STRATEGIES, "cem"])
    assert planned(config) == {"cem select_matching"} | from_pairs("cem") | SUMMARIES


def test_a_new_pair_runs_only_its_own_jobs(config):
    pair = json.loads(config.read_bytes())["pairs"]["en-pl"]
    logs = dry_run(change(config, pairs={"en-pl": pair, "pl-en": pair}))
    assert len([log for log in logs if "pl-en/" not in log]) == len(SUMMARIES) - 1


def add_test_set(config, pairs):
    write_corpus(config.parent / "new", pairs)
    change(config, {"test": {"test": "test", "new": "new"}})


def test_a_new_test_set_runs_only_its_own_jobs(config):
    add_test_set(config, [("The wolf sees the wolf today.", "Ten wilk widzi ten wilk.")])
    own = jobs_of("baseline", "read_set", "tokenise_set", "find_terms") | {"publish_set"}
    own = own.union(*map(from_postprocessing, STRATEGIES), (f"{s} decode" for s in STRATEGIES[:3]))
    assert planned(config) == own | SUMMARIES
    lexmt("run", config)
    assert len(read_scores(config.with_name("results"))) == 2 * len(STRATEGIES)
    assert planned(config) == set()


@pytest.mark.parametrize("side", [0, 1])
def test_a_new_test_set_that_overlaps_retrains(config, side):
    held = lines_of(config.parent / "dev.en") + lines_of(config.parent / "test.en")
    pair = list(
        next(pair for pair in toy_pairs(500, 1) if pair[0] not in held and " and " in pair[0])
    )
    pair[1 - side] = "Something else."
    add_test_set(config, [[text.upper() for text in pair]])
    assert planned(config) >= from_pairs("baseline") | jobs_of(
        "baseline", "hold_out", "language_model"
    )


def test_a_setting_reruns_only_its_strategy_and_going_back_trains_nothing(config):
    results, before = config.with_name("results"), outcome(config.with_name("results"))
    change(config, ced={"share": 0.9})
    assert (
        planned(config)
        == jobs_of("ced", "select_lowest", "describe_scores") | from_pairs("ced") | SUMMARIES
    )
    lexmt("run", config)
    assert outcome(results) != before
    copies = jobs_of("ced", "package", "publish_translation") | SUMMARIES - {
        "compare",
        "describe_pair",
    }
    os.utime(results / "scores.tsv", (2**33, 2**33))  # even if it seems to come from the future
    assert planned(change(config, ced={})) == copies
    lexmt("run", config)
    assert outcome(results) == before


def test_a_changed_lexicon_leaves_the_baseline(config):
    write(config.parent / "words.tsv", [*lines_of(config.parent / "words.tsv"), "fox\tlis"])
    jobs = planned(config)
    assert jobs >= {"uem denoise"} | from_pairs("uem") | from_postprocessing("api")
    assert [job for job in jobs if job.startswith("baseline")] == ["baseline find_terms"]


@pytest.mark.parametrize("date", ["older", "the same"])
def test_a_replaced_corpus_reruns_all_that_depends_on_it(config, date):
    path = config.parent / "train.pl"
    assert planned(config) == set()
    before = path.stat()
    write(path, lines_of(path)[::-1])
    os.utime(path, ns=(0, 0 if date == "older" else before.st_mtime_ns))
    spared = {"read_set", "publish_set"}
    every = {stage.step for stage in plan_of(config).stages.values()}
    assert {job.split()[-1] for job in planned(config)} == every - spared


def rules_after(config, tmp_path, edits):
    package = shutil.copytree(ROOT / "src/lexmt", tmp_path / "site/lexmt", dirs_exist_ok=True)
    for name, line in edits.items():
        write(package / name, [(package / name).read_text(), line])
    logs = dry_run(config, env=os.environ | {"PYTHONPATH": str(package.parent)})
    return {log.split("/")[2] for log in logs if re.search(r"/[0-9a-f]{20}$", log)}


def test_an_upgrade_reruns_the_stage_that_it_changes_and_those_after(config, tmp_path):
    after = {"decode", "postprocess", "evaluate", "compare", "describe_pair"}
    aligner, tuner = "engines/builtin/align/aligner.py", "engines/builtin/tune/tuner.py"
    assert rules_after(config, tmp_path, {aligner: "# a comment"}) == set()
    assert rules_after(config, tmp_path, {aligner: "VOTES = 5"}) == TRAINING | after
    assert rules_after(config, tmp_path, {tuner: 'INITIAL_WEIGHTS["lm"] = 0.9'}) == {"tune"} | after


def test_an_upgraded_library_reruns_the_stages_that_use_it(config, tmp_path):
    write(tmp_path / "site/regex-9999.dist-info/METADATA", ["Name: regex", "Version: 9999"])
    assert rules_after(config, tmp_path, {}) >= {"tokenise", "tune"}


def test_nothing_stale_stays_but_an_edited_file(config):
    results = config.with_name("results")
    edited = write(results / "en-pl/ced/test.txt", ["mine"])
    lexmt("run", change(config, {"test": {"other": "test"}}, strategies=["api"]))
    left = {
        str(path.relative_to(results))
        for path in (*results.glob("en-pl/*/*"), *results.glob("sets/*/*"))
    }
    kept = {f"en-pl/{s}/{name}" for s in ("baseline", "api") for name in ("other.txt", "system")}
    assert left == kept | {"en-pl/ced/test.txt", "sets/en-pl/dev", "sets/en-pl/test.other"}
    assert lines_of(edited) == ["mine"] and not (results / "en-pl/uem").exists()


def test_clean_removes_just_the_work_that_is_not_needed(config):
    results = config.with_name("results")
    own = write(results / "work/en-pl/align/notes.txt", ["mine"])
    before = set(results.rglob("*"))
    change(config, strategies=["api"])
    assert "Would remove" in lexmt("clean", config, "-n") and before <= set(results.rglob("*"))
    lexmt("clean", config)
    assert len(list(results.glob("work/en-pl/align/*"))) == 2 and own.exists()
    assert len(list(results.glob("logs/en-pl/align/*.log"))) == 1
    assert planned(config) == SUMMARIES
    assert "Removed 0 results" in lexmt("clean", config)


def test_a_failed_run_leaves_no_stale_number_and_says_why(config):
    message = lexmt("run", change(config, {"test": {"draw": 400}}), fails=True)
    assert re.search(r"to train on\.\nIts log is \S+/results/logs/en-pl/read_set/\S+\.log", message)
    cause, *rest = message[message.index("error: ") :].splitlines()
    assert cause.endswith("to train on.") and len(rest) == 2 and len(message) < 1000
    stale = ("scores.tsv", "report.html", "tables", "en-pl/api/test.txt")
    assert not any((config.parent / "results" / name).exists() for name in stale)


OWN = [
    "tables/uncovered.en-pl.tsv",
    "tables/notes.md",
    "en-pl/ced/system/notes",
    "en-pl/ced/test.txt",
]


@pytest.mark.parametrize("name", [*OWN, "logs/report.html.log"])
def test_a_users_file_in_the_results_is_never_replaced(config, name):
    own = write(config.parent / "results" / name, ["mine"])
    assert str(own) in lexmt("run", change(config, ced={"share": 0.5}), fails=True)
    assert lines_of(own) == ["mine"]


def test_deleting_all_output_deletes_only_what_lexmt_wrote(config):
    own = [write(config.parent / "results" / name, ["mine"]) for name in OWN]
    lexmt("run", config, "--delete-all-output")
    assert all(lines_of(path) == ["mine"] for path in own)
    assert not (config.parent / "results/en-pl/api/system").exists()


def test_snakemakes_own_tools_work(config):
    def snakemake(*options):
        command = [sys.executable, "-m", "snakemake", "--configfile", config]
        done = subprocess.run([*command, *options], cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    snakemake("--lint")
    assert all(rule in snakemake("--dag") for rule in ["write_report", "align"])
    assert "read_training_corpus" in snakemake("-n", "--forceall")
    snakemake("--report", config.parent / "workflow.html")
    assert "scores.tsv" in (config.parent / "workflow.html").read_text("utf-8")
