"""Variants, plugins and engines, side by side in one experiment."""

import os
import re
import shutil
import sys

import pytest
from helpers import (
    ROOT,
    change,
    lexmt,
    lines_of,
    logged,
    plan_of,
    read_scores,
    systems_of,
    toy_experiment,
    write,
)

import lexmt as package
from lexmt.components import Registry
from lexmt.config import load_config
from lexmt.corpus.read import Parallel
from lexmt.jobs.corpora import sample
from lexmt.stages.stage import in_order

# A toolkit that translates word for word, by the pairs of one word that it was trained on.
TOOLKIT = """
import json, sys
from pathlib import Path
if sys.argv[1] == "train":
    source, target = (Path(name).read_text("utf-8").splitlines() for name in sys.argv[2:4])
    Path(sys.argv[4], "source").write_text("\\n".join(source), "utf-8")
    Path(sys.argv[4], "words").write_text(json.dumps(dict(zip(source, target))))
else:
    words = json.loads(Path(sys.argv[2], "words").read_text())
    for line in sys.stdin.buffer.read().decode().splitlines():
        sys.stdout.buffer.write(" ".join(words.get(w, w) for w in line.split()).encode() + b"\\n")
"""
COMMAND = {
    "train": [sys.executable, "toolkit.py", "train", "{source}", "{target}", "{model}"],
    "translate": [sys.executable, "toolkit.py", "translate", "{model}"],
}
SHOUTING = """
from lexmt.components import Component

class Shout(Component):
    name = "shout"
    features = {"source_length": 0.0}

    def phrase_features(self, batch):
        batch.score_sources("source_length", lambda phrases: phrases.lengths)

    def rewrite_output(self, hypotheses):
        def louder(segment):
            return segment._replace(words=[word.replace("kot", "KOT") for word in segment.words])

        return [one._replace(segments=list(map(louder, one.segments))) for one in hypotheses]
"""
STRATEGIES = [
    "rare",
    "shout",
    {"name": "other", "use": "api", "lexicon": "other"},
    {"use": "api", "vary": {"corpus.sample": [200, 50]}},
    {"name": "bound", "use": "binding", "lexicon": "other", "against": "other"},
    {"name": "theirs", "translations": {"en-pl": {"test": "test.pl"}}},
    {"name": "neural", "use": "dtd-1+mwe-static", "engine": "command", "command": COMMAND},
]


def experiment(folder, strategies):
    config = toy_experiment(folder, strategies=strategies, tuning={"runs": 1, "iterations": 1})
    shutil.copy(ROOT / "examples/rare_words.py", folder)
    write(folder / "shout.py", [SHOUTING])
    write(folder / "toolkit.py", [TOOLKIT])
    write(folder / "other.tsv", ["wolf\tbasior", "cat\tkocur"])
    write(folder / "list.txt", ["old dog"])
    pair = {
        "lexicons": {"other": "other.tsv"},
        "expressions": "list.txt",
        "test": {"test": "test", "dev": "dev"},
    }
    return change(config, pair, plugins=["rare_words.py", "shout.py"])


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    config = experiment(tmp_path_factory.mktemp("variants"), STRATEGIES)
    lexmt("run", config)
    return config.with_name("results")


def text_of(results, strategy):
    return (results / f"en-pl/{strategy}/test.txt").read_text("utf-8")


def test_each_strategy_is_compared_with_the_baseline_under_its_own_settings(results):
    rows = {
        strategy: row
        for (_, strategy, testset), row in read_scores(results).items()
        if testset == "test"
    }
    assert {name: row["against"] for name, row in rows.items()} == {
        "baseline": "",
        **dict.fromkeys(["rare", "shout", "other", "theirs"], "baseline"),
        **dict.fromkeys(
            ["baseline@sample=200", "baseline@sample=50", "baseline@engine=command"], "baseline"
        ),
        "api@sample=200": "baseline@sample=200",
        "api@sample=50": "baseline@sample=50",
        "bound": "other",
        "neural": "baseline@engine=command",
    }
    for row in (row for row in rows.values() if row["against"]):
        gain = float(row["bleu_mean"]) - float(rows[row["against"]]["bleu_mean"])
        assert float(row["gain"]) == pytest.approx(gain, abs=0.016)


def test_nothing_is_trained_twice(results):
    counts = [
        len(logged(results, rule)) for rule in ("language_model", "align", "tune", "command_train")
    ]
    assert counts == [3, 4, 5, 2]


def test_a_named_lexicon_is_used_and_binding_is_what_terms_does(results):
    assert "basior" in text_of(results, "other") and "kocur" not in text_of(results, "other")
    system, source = results / "en-pl/baseline/system", results.parent / "test.en"
    assert lexmt("translate", system, source, "--terms", results.parent / "other.tsv") == text_of(
        results, "bound"
    )
    assert package.load(results / "en-pl/bound/system").translate(["The cat."]) == ["Ten kocur."]


def test_the_manuals_component_works_and_is_short(results):
    code = (ROOT / "examples/rare_words.py").read_text()
    assert len(code.splitlines()) < 40 and code in (ROOT / "docs/components.md").read_text("utf-8")
    row = read_scores(results)["en-pl", "rare", "test"]
    assert row["oov_translated"] == row["oov_tokens"] != "0"
    assert "en-pl\tlexicon\trare\t4\t36.36" in lines_of(results / "tables/selection.tsv")
    assert package.load(results / "en-pl/rare/system").translate(["The wolf."]) == ["Ten wilk."]


def test_a_system_runs_a_plugin_only_if_the_user_names_it(results):
    system, source = results / "en-pl/shout/system", results.parent / "test.en"
    assert "needs the component 'shout'" in lexmt("translate", system, source, fails=True)
    output = lexmt("translate", system, source, "--plugin", results.parent / "shout.py")
    assert output == text_of(results, "shout") and "KOT" in output


def test_an_installed_package_adds_a_component(results, tmp_path):
    write(tmp_path / "loud/__init__.py", [SHOUTING])
    write(tmp_path / "loud-1.dist-info/METADATA", ["Name: loud", "Version: 1"])
    write(tmp_path / "loud-1.dist-info/entry_points.txt", ["[lexmt.components]", "shout = loud"])
    installed = {"env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    assert (
        lexmt("translate", results / "en-pl/shout/system", stdin="The cat.", **installed)
        == "Ten KOT.\n"
    )
    assert "tune" in lexmt("run", toy_experiment(tmp_path, strategies=["shout"]), "-n", **installed)


@pytest.mark.parametrize(("name", "rerun"), [("rare_words.py", "rare"), ("toolkit.py", "neural")])
def test_an_edited_plugin_or_script_reruns_its_strategy(results, name, rerun, tmp_path):
    folder = shutil.copytree(results.parent, tmp_path / "copy")
    write(folder / name, [(folder / name).read_text(), "CHANGED = 1"])
    plan = lexmt("run", folder / "config.yaml", "-n", "--quiet", "host")
    changed = set(re.findall(r"output: en-pl/(\S+)/test.txt", plan)) - {"baseline@engine=command"}
    assert changed == {rerun}


def test_a_fault_in_a_plugin_is_named_with_its_line(tmp_path):
    config = experiment(tmp_path, ["rare"])
    code = (tmp_path / "rare_words.py").read_text()
    write(tmp_path / "rare_words.py", [code.replace("counts[term] <", "counts[term] / 0 <")])
    stage = next(stage for stage in plan_of(config).stages.values() if stage.name == "rare_entries")
    assert re.search(
        r"rare_words.py, line \d+: ZeroDivisionError", lexmt("run", config, stage.path, fails=True)
    )


def test_translations_from_elsewhere_are_scored_where_there_are_any(results):
    scores = read_scores(results)
    assert (
        scores["en-pl", "theirs", "test"]["bleu"],
        scores["en-pl", "theirs", "test"]["oov_tokens"],
    ) == ("100.00", "")
    assert ("en-pl", "theirs", "dev") not in scores and not (
        results / "en-pl/theirs/system"
    ).exists()


def test_a_command_is_trained_on_the_strategys_text_and_runs_only_when_asked(results):
    system, source = results / "en-pl/neural/system", results.parent / "test.en"
    trained_on = lines_of(system / "model/source")
    assert "wolf" in trained_on and any("old_dog" in line for line in trained_on)
    assert "wilk" in text_of(results, "neural") and "old dog" in text_of(results, "neural")
    assert "wilk" not in text_of(results, "baseline@engine=command")
    assert "--run-commands" in lexmt("translate", system, source, fails=True)
    assert lexmt("translate", system, source, "--run-commands", cwd=results.parent) == text_of(
        results, "neural"
    )


@pytest.mark.parametrize("use", ["api", "guided", "adapt", "binding", "mwe-dynamic"])
def test_a_command_refuses_what_it_cannot_take(use, tmp_path):
    config = experiment(tmp_path, [{"use": use, "engine": "command", "command": COMMAND}])
    with pytest.raises(
        package.InputError,
        match=f"`engine: command` cannot take {use}, which .* only a strategy that adds",
    ):
        load_config(config)


def test_a_sweep_is_drawn_in_order_with_its_intervals(results, opened):
    row = read_scores(results)["en-pl", "api@sample=50", "test"]
    with opened(results / "report.html", 375) as page:
        sweep = page.locator(".sweep").first
        assert (
            sweep.locator("b").all_inner_texts() == ["50", "200"]
            and sweep.locator(".error").count() == 2
        )
        assert (
            f"{float(row['gain_low']):+.2f} to {float(row['gain_high']):+.2f}" in sweep.inner_text()
        )
        page.select_option("[name=other]", "theirs")
        page.select_option("[name=set]", label="en-pl, dev")
        page.wait_for_function("document.querySelector('[name=other]').value == 'baseline'")


def test_samples_are_nested():
    corpus = Parallel(list(map(str, range(100))), [list(map(str, range(100)))])
    small, large, whole = (sample(corpus, size, 1) for size in (10, 40, 500))
    assert len(small.source) == 10 and set(small.source) < set(large.source) and whole == corpus
    assert small.references == [small.source] and small != sample(corpus, 10, 2)


def test_strategies_share_exactly_the_stages_that_are_equal(tmp_path):
    entries = [
        "control",
        "adapt",
        "guided",
        "control+guided",
        "uem+api",
        "api+uem",
        "dtd-1",
        "dtd-1+adapt",
    ]
    entries += [
        {"name": "raw", "use": "dtd-1", "denoise": False},
        {"use": "ced", "vary": {"ced.share": [0.25, 0.5]}},
        "ced",
    ]
    systems = systems_of(change(experiment(tmp_path, entries), ced={"share": 0.25}))
    tuned = {name: system.engine.tuned[0].key for name, system in systems.items()}
    for one, other in [
        ("control", "adapt"),
        ("guided", "control+guided"),
        ("uem+api", "api+uem"),
        ("ced", "ced@share=0.25"),
    ]:
        assert tuned[one] == tuned[other]
    assert len(set(tuned.values())) == len(tuned) - 4
    assert systems["dtd-1"].engine.alignment == systems["dtd-1+adapt"].engine.alignment
    assert not any(
        stage.rule == "denoise" for stage in in_order(list(systems["adapt"].engine.tuned)).values()
    )


def test_no_file_outside_a_components_own_names_it():
    names = {name for kind in Registry().kinds for name in kind.names()} - {
        "control",
        "binding",
    }  # plain words too
    pattern = re.compile(rf"(?<![\w/-])({'|'.join(names)}|dtd|mwe-\w+)(?![\w-])")
    files = [
        *(ROOT / "src/lexmt").rglob("*.py"),
        *ROOT.glob("workflow/rules/*"),
        *ROOT.glob("workflow/schemas/*"),
    ]
    outside = (path for path in files if "components" not in path.parts)
    assert {
        str(path): found for path in outside if (found := pattern.findall(path.read_text("utf-8")))
    } == {}
