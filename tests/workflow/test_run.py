import json
import os
import shutil
import subprocess
import sys

import pytest
from conftest import AWKWARD, STRATEGIES
from helpers import (
    ROOT,
    change,
    lexmt,
    lines_of,
    logged,
    read_scores,
    systems_of,
    toy_experiment,
    toy_pairs,
    write,
    write_corpus,
)
from sacrebleu.metrics import BLEU

import lexmt as package
from lexmt.corpus.read import Parallel
from lexmt.stages.stage import RESULT


def test_the_lexicon_helps_where_it_should(toy_results):
    scores = {s: read_scores(toy_results)["en-pl", s, "test"] for s in STRATEGIES}
    baseline = scores["baseline"]
    assert (
        int(baseline["oov_tokens"]) > 20
        and baseline["oov_translated"] == "0"
        and baseline["p_value"] == ""
    )
    assert scores["api"]["oov_translated"] == scores["api"]["oov_tokens"] == baseline["oov_tokens"]
    assert scores["cem"]["oov_tokens"] == baseline["oov_tokens"]
    assert (
        scores["dtd-10"]["oov_translated"]
        == scores["dtd-10"]["oov_tokens"]
        == baseline["oov_tokens"]
    )
    for name in ("api", "dtd-10", "cem+api"):
        assert float(scores[name]["bleu"]) > float(baseline["bleu"]) + 5
        assert float(scores[name]["p_value"]) < 0.05


def test_scores_are_of_the_files_and_are_printed(toy_results):
    output, reference = (
        lines_of(toy_results / "en-pl/api/test.txt"),
        lines_of(toy_results.parent / "test.pl"),
    )
    row = read_scores(toy_results)["en-pl", "api", "test"]
    assert row["bleu"] == f"{BLEU().corpus_score(output, [reference]).score:.2f}"
    printed = (toy_results.parent / "output.txt").read_text("utf-8")
    assert row["bleu_mean"] in printed and printed.count("The report is") == 1
    assert max(map(len, printed.splitlines()[:-1])) <= 80
    assert all(f"\n{name}: " in printed for name in STRATEGIES) and "\nen-pl: Ship " in printed


def test_the_version_is_shown():
    assert lexmt("--version") == f"lexmt {package.__version__}\n"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_awkward_lines_stay_in_place_and_intact(toy_results, strategy):
    lines = lines_of(toy_results / f"en-pl/{strategy}/awkward.txt")
    assert len(lines) == len(AWKWARD)
    assert lines[:4] == ["", "   ", "Ten kot widzi ten pies.", "Ten kot widzi ten pies."]
    assert sorted(lines[4].replace(" ", "")) == sorted("a|||bx|y")
    assert sorted(lines[5].replace(" ", "")) == sorted("[][4]1<2&amp;")
    assert lines[6].lower() == "<s> ten kot </s> <unk>"
    for span in ("<b>", "</b>", "%s", "%(name)s", "https://example.org/a_b?x=1"):
        assert lines[7].count(span) == 1
    assert {"Zyxxor", "snake_case", "{count}", "me@example.org"} <= set(lines[8].split())
    assert lines[9].count("kot") == 30


def test_api_reuses_the_baselines_decoding(toy_results):
    distinct = len([name for name in STRATEGIES if "api" not in name])
    assert (
        len(logged(toy_results, "align")) == distinct
        and len(logged(toy_results, "language_model")) == 1
    )
    assert len(logged(toy_results, "tune")) == len(logged(toy_results, "decode")) == 2 * distinct


@pytest.mark.parametrize("strategy", ["baseline", "cem+api"])
def test_a_copied_system_gives_what_the_workflow_gave(toy_results, strategy, tmp_path):
    system = shutil.copytree(toy_results / f"en-pl/{strategy}/system", tmp_path / "moved")
    for name in ("test", "awkward"):
        source, expected = (
            toy_results.parent / f"{name}.en",
            toy_results / f"en-pl/{strategy}/{name}.txt",
        )
        assert lexmt("translate", system, stdin=source.read_bytes()) == expected.read_text("utf-8")
        translator = package.load(system, threads=1)
        assert [translator.translate([line])[0] for line in lines_of(source)] == lines_of(expected)


def test_a_damaged_or_newer_system_is_refused(toy_results, tmp_path):
    system = shutil.copytree(toy_results / "en-pl/baseline/system", tmp_path / "copy")
    write(system / "lm/nodes.npz", [])
    assert "nodes.npz is missing, cut short or damaged" in lexmt("translate", system, fails=True)
    write(system / "system.json", [json.dumps({"format": 99, "files": {}})])
    assert "has format 99" in lexmt("translate", system, fails=True)
    assert "is not a lexmt system" in lexmt("translate", tmp_path, fails=True)


def test_snakemake_on_one_core_gives_the_same_bytes(toy_results, tmp_path):
    config = toy_experiment(tmp_path, tuning={"runs": 2, "iterations": 2})
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "--configfile", config]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    for name in ("test.txt", "system/system.json"):
        path = f"en-pl/baseline/{name}"
        assert (tmp_path / "results" / path).read_bytes() == (toy_results / path).read_bytes()
    assert list(read_scores(tmp_path / "results")) == [("en-pl", "baseline", "test")]


def test_chinese_works_in_both_directions(tmp_path):
    fruit = {"apples": "苹果", "bananas": "香蕉", "grapes": "葡萄", "oranges": "橙子"}
    people = {"We": "我们", "They": "他们", "Students": "学生", "Doctors": "医生"}
    pairs = [
        (f"{a} like {b}.", f"{x}喜欢{y}。") for a, x in people.items() for b, y in fruit.items()
    ]
    write_corpus(tmp_path / "train", pairs[1:] * 3, ("en", "zh"))
    write_corpus(tmp_path / "dev", pairs[:1], ("en", "zh"))
    write_corpus(tmp_path / "test", [("We like mangoes.", "我們喜歡芒果。")], ("en", "zh"))
    write(tmp_path / "cedict", ["芒果 芒果 [mang2 guo3] /mangoes/"])
    pair = {"train": "train", "dev": "dev", "test": "test", "lexicon": "cedict"}
    config = {"pairs": {"en-zh": pair, "zh-en": pair}, "strategies": ["api"], "tuning": {"runs": 1}}
    lexmt("run", write(tmp_path / "config.yaml", [json.dumps(config)]))
    assert lines_of(tmp_path / "results/en-zh/api/test.txt") == ["我们喜欢芒果。"]
    assert lines_of(tmp_path / "results/zh-en/api/test.txt") == ["We like mangoes."]


@pytest.mark.parametrize("name", ["train.pl", "test.pl.1"])
def test_files_of_unequal_length_stop_the_run_with_names_and_counts(name, tmp_path):
    config = toy_experiment(tmp_path)
    write(tmp_path / name, ["Kot."] * 7)
    message = lexmt("run", config, fails=True)
    assert f"{name} has 7" in message and f"{name.split('.')[0]}.en has" in message


def test_no_reference_reaches_the_language_model_or_the_corpus(tmp_path):
    config = toy_experiment(tmp_path)
    dev = list(zip(lines_of(tmp_path / "dev.en"), lines_of(tmp_path / "dev.pl"), strict=True))
    write_corpus(tmp_path / "dev", [*dev, ("Yes.", "Tak.")])
    others = [("Another source.", dev[0][1].upper()), ("Indeed.", "Tak.")]
    write_corpus(tmp_path / "train", toy_pairs(500, 1) + others)
    baseline = systems_of(change(config, {"test": {"draw": 50}, "monolingual": "train.pl"}))[
        "baseline"
    ]
    lexmt("run", config, baseline.engine.lm.path)
    results = tmp_path / "results"
    corpus, text = (
        Parallel.load(results / stage.value[RESULT])
        for stage in (baseline.corpus, baseline.target_text[1].arguments["text"])
    )
    held = {
        line.lower()
        for stage in baseline.sets.values()
        for line in Parallel.load(results / stage.path).references[0]
    }
    assert held & {line.lower() for line in corpus.references[0]} == {"tak."}
    assert text.source and held.isdisjoint(line.lower() for line in text.source)
    assert any(
        f"{502 - len(text.source)} monolingual lines removed" in log
        for log in logged(results, "hold_out")
    )


def test_what_needs_the_internet_runs_where_the_run_was_started(tmp_path):
    asking = "print(*(rule.name for rule in workflow.rules if rule.name in workflow._localrules))"
    snakefile = write(tmp_path / "Snakefile", [f'include: "{ROOT}/Snakefile"', asking])
    config = toy_experiment(tmp_path)
    command = [sys.executable, "-m", "snakemake", "-s", snakefile, "--configfile", config, "-l"]
    local = set(subprocess.check_output(command, text=True).splitlines()[0].split())
    assert {
        "download",
        "look_up_online",
        "package",
        "write_report",
    } <= local and "align" not in local
    fetched = {"url": "https://example.org/a.tmx", "sha256": "0" * 64}
    assert systems_of(change(config, {"dev": fetched}))["baseline"].sets["dev"].rule == "download"


def test_a_run_fits_a_small_allocation(tmp_path):
    config = toy_experiment(tmp_path)
    lexmt("run", config, "sets/en-pl/dev", env=os.environ | {"SLURM_MEM_PER_NODE": "500"})
    assert lines_of(tmp_path / "results/sets/en-pl/dev/source.txt") == lines_of(tmp_path / "dev.en")


def test_settings_can_be_changed_on_the_command_line(tmp_path):
    plan = lexmt(
        "run",
        toy_experiment(tmp_path),
        "-n",
        "--config",
        "tuning={runs: 4}",
        "lm={add_entries: true}",
    )
    assert ["tune", "4"] in map(str.split, plan.splitlines())
