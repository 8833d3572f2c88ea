"""The tutorial's own config and commands, on toy catalogues."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest
from helpers import ROOT, catalogue, change, lines_of, plan_of, toy_experiment, toy_pairs, write

import lexmt
from lexmt.stages.files import user_files
from lexmt.stages.stage import in_order

TUTORIAL = (ROOT / "docs/tutorial.md").read_text("utf-8")
PAIRS = dict(toy_pairs(2600, 1)) | {"Two\\n  lines: ": "Dwa\\n  wiersze: "}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("msgfmt"):
        pytest.skip("it needs gettext's msgfmt")
    folder = tmp_path_factory.mktemp("tutorial")
    entries = [f'msgid "{en}"\nmsgstr "{pl}"\n' for en, pl in PAIRS.items()]
    write(folder / "locale/pl/LC_MESSAGES/a.po", [catalogue("pl", ""), *entries[::2]])
    write(folder / "locale/app/pl.po", [catalogue("", ""), *entries[1::2]])
    write(folder / "locale/app/de.po", [catalogue("de", 'msgid "wolf"\nmsgstr "Wolf"')])
    write(folder / "glossary.csv", ["English,Polish,Status", "wolf,basior,forbidden", "wolf,wilk,"])
    new = ["The wolf sees the old cat.", "Two\\n  lines: "]
    write(folder / "new.pot", [catalogue("", ""), *(f'msgid "{en}"\nmsgstr ""\n' for en in new)])
    (config,) = re.findall(r"```yaml\n(.*?)```", TUTORIAL, re.DOTALL)
    # This strategy and these settings take half the time.
    write(
        folder / "config.yaml",
        [config.replace("guided", "api"), "tuning: {runs: 1, iterations: 0}"],
    )
    commands = "".join(re.findall(r"```sh\n(.*?)```", TUTORIAL, re.DOTALL))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", commands],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    write(folder / "explained.json", done.stdout.splitlines()[-1:])
    return folder


def test_the_tutorial_fills_a_catalogue(folder):
    filled = [(one.msgstr, one.fuzzy) for one in polib.pofile(folder / "pl.po")]
    assert filled == [("Ten wilk widzi ten kot stary.", True), ("Dwa\n  wiersze: ", True)]
    explained = json.loads((folder / "explained.json").read_bytes())
    assert {one["origin"] for one in explained["phrases"]} == {"phrase", "copy"}


def test_only_the_shipped_system_has_seen_the_test_set(folder):
    lines = lines_of(folder / "results/sets/en-pl/test.test/source.txt")
    scored, shipped = (folder / "results" / name for name in ("en-pl/api/system", "ship/en-pl"))
    assert all(
        one["phrases"][0]["origin"] == "memory" for one in lexmt.load(shipped).explain(lines)
    )
    assert not any(
        one["phrases"][0]["origin"] == "memory" for one in lexmt.load(scored).explain(lines)
    )
    systems = [lexmt.load(one) for one in (scored, shipped)]
    assert systems[1].model.count("the") > 1.5 * systems[0].model.count("the")
    assert systems[0].weights == systems[1].weights


def test_no_score_depends_on_the_memory_or_on_shipping(tmp_path):
    config = toy_experiment(tmp_path, strategies=["api"], corpus={"sample": 100})
    without, plan = plan_of(config), plan_of(change(config, ship="api"))
    assert plan.public["scores.tsv"].key == without.public["scores.tsv"].key
    scored, shipped = (
        in_order([plan.public[name]]).values() for name in ("scores.tsv", "ship/en-pl")
    )
    assert "memory" not in {stage.rule for stage in scored}
    (memory,) = (stage for stage in shipped if stage.rule == "memory")
    before = in_order([memory]).values()
    read = {Path(file.value).name for stage in before for file in user_files(stage)}
    assert read == {f"{name}.{side}" for name in ("train", "dev", "test") for side in ("en", "pl")}
    assert not {"sample", "read_set"} & {stage.rule for stage in before}
    with pytest.raises(lexmt.InputError, match="ship: no strategy.*Did you mean 'api'"):
        plan_of(change(config, ship="apy"))
