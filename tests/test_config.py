import re

import pytest
from helpers import ROOT, change, lexmt, toy_experiment, write

from lexmt.components import Registry
from lexmt.config import load_config
from lexmt.config.schema import completed_schema
from lexmt.errors import InputError

CONFIG = """\
pairs:
  en-pl:
    train: data/train
    dev: data/train
    test: {news: data/train}
    lexicon: [data/words.tsv]
strategies: [cem, uem+api]
lm: {order: 3}
tuning:
"""


@pytest.fixture
def path(tmp_path):
    for name in ("train.en", "train.pl.gz", "train.no", "words.tsv"):
        write(tmp_path / "data" / name, ["a"])
    return tmp_path / "config.yaml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_paths_start_at_the_config_and_defaults_are_filled_in(path, encoding):
    path.write_bytes(CONFIG.replace("\n", "\r\n").encode(encoding))
    config = load_config(path)
    assert config["results"] == str(path.parent / "results")
    assert config["pairs"]["en-pl"]["lexicon"] == [{"path": str(path.parent / "data/words.tsv")}]
    assert [one["name"] for one in config["strategies"]] == ["baseline", "cem", "uem+api"]
    assert config["lm"] == {"order": 3, "add_entries": False}


def test_yaml_keeps_names_as_text(path):
    text = CONFIG.replace("news:", "2020:").replace(
        "data/words.tsv", "{path: data/words.tsv, languages: [no, en]}"
    )
    pair = load_config(write(path, [text.replace("en-pl", "en-no")]))["pairs"]["en-no"]
    assert list(pair["test"]) == ["2020"] and pair["lexicon"][0]["languages"] == ["no", "en"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "strategies",
            "stratgies",
            "line 7: stratgies: there is no such setting. Did you mean 'strategies'?",
        ),
        (
            "train: data",
            "Train: data",
            "line 3: pairs.en-pl.Train: there is no such setting. Did you mean 'train'?",
        ),
        (
            "uem+api",
            "uem+apy",
            "line 7: strategies: there is no strategy 'apy'. Did you mean 'api'?",
        ),
        ("uem+api", "dtd-0", "there is no strategy 'dtd-0'. Did you mean 'dtd-10'?"),
        ("dev: data/train", "dev: data/trian", "line 4: .*trian.en. Did you mean 'train.en'?"),
        ("words.tsv", "words.csv", "line 6: .*Did you mean 'words.tsv'?"),
        ("order: 3", "order: 7", "line 8: lm.order: must be from 2 to 6, not 7"),
        ("order: 3", "order: 1", "must be from 2 to 6, not 1"),
        ("lm: {order: 3}", "engine: buildin", "Did you mean 'builtin'?"),
        ("lm: {order: 3}", "strategies: []", "line 8: .*'strategies' is given twice"),
        ("lm: {order: 3}", "ced: {share: 0.1, count: 5}", "only one of share, count and threshold"),
        ("    lexicon: [data/words.tsv]\n", "", "the strategy cem needs a `lexicon`"),
        ("[cem,", "[mwe-static,", "mwe-static needs a list of `expressions` or"),
        ("    dev: data/train\n", "", "'dev' is a required property"),
        ("en-pl", "english-polish", "line 2: .*no pair of two language codes"),
        ("news:", "../x:", "only letters, digits"),
        ("    dev", "\tdev", "line 4: .*Indent with spaces"),
        ("uem+api", "{use: api, lexicon: muse}", "line 7: .*en-pl has no lexicon 'muse'"),
        ("uem+api", "{use: api, againts: cem}", "line 7: .*Did you mean 'against'?"),
        ("uem+api", "{use: api, against: cen}", "no other strategy 'cen'. Did you mean 'cem'?"),
        ("uem+api", "{use: cem, lm: {order: 4}}", "two strategies are named 'cem'"),
        ("uem+api", "{name: CEM, use: api}", "two strategies are named 'CEM'"),
        ("uem+api", "{name: ../x, use: api}", "A name has only"),
        ("uem+api", "{name: x}", "say which components"),
        ("uem+api", "{use: ced, vary: {ced.shar: [1]}}", "line 7: .*Did you mean 'share'?"),
        ("uem+api", "{use: ced, vary: {ced.share: [0.1, 2]}}", "must be from 0 to 1, not 2"),
        ("uem+api", "{use: ced, vary: {ced.share: 0.1}}", "It lists values for each setting"),
        ("uem+api", "{use: ced, vary: {name: [a]}}", "only settings can vary"),
        ("uem+api", "{use: api, engine: command}", "needs `command: {train"),
        ("uem+api", "{use: api, command: {train: a b}}", "never a shell line"),
        (
            "uem+api",
            "{name: x, translations: {en-pl: {new: a}}}",
            "no test set 'new'. Did you mean",
        ),
        ("uem+api", "{name: x, translations: {en-pl: {news: a}}}", "there is no file"),
        ("lm: {order: 3}", "plugins: [data/words.tsv]", "line 8: .*words.tsv, line 1: NameError"),
        (CONFIG, "", "expected settings"),
    ],
)
def test_mistakes_are_named_with_the_nearest_choice(path, old, new, message):
    with pytest.raises(InputError, match=message):
        load_config(write(path, [CONFIG.replace(old, new)]))


def test_init_writes_a_valid_config_and_never_overwrites(tmp_path):
    lexmt("init", tmp_path)
    for name in [
        f"{part}.{language}" for part in ("train", "dev", "test") for language in ("en", "pl")
    ]:
        write(tmp_path / "data" / name, ["a"])
    write(tmp_path / "data/words.tsv", [])
    assert "ced" in [one["name"] for one in load_config(tmp_path / "config.yaml")["strategies"]]
    write(tmp_path / "config.yaml", ["mine"])
    assert "exists already" in lexmt("init", tmp_path, fails=True)
    assert (tmp_path / "config.yaml").read_text() == "mine\n"


def test_the_docs_describe_every_setting():
    def keys(rules):
        children = rules.values() if isinstance(rules, dict) else ()
        own = set(rules.get("properties", ())) if children else set()
        return own.union(*map(keys, children))

    text = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert [key for key in keys(completed_schema(Registry())) if f"{key}`" not in text] == []


@pytest.mark.parametrize("name", ["config", "ablation", "du2016", "carpuat2010"])
def test_the_shipped_configs_lack_only_their_data(name, tmp_path):
    text = (
        (ROOT / f"config/{name}.yaml")
        .read_text("utf-8")
        .replace("engine: moses", "engine: builtin")
    )
    for path in re.findall(r"\.\./(data/[\w./-]+)", text):
        for ending in [""] if "." in path.rpartition("/")[2] else [".en", ".zh", ".ar"]:
            write(tmp_path / f"{path}{ending}", [])
    assert len(load_config(write(tmp_path / "config/config.yaml", [text]))["strategies"]) > 4


def test_all_bad_files_are_named_before_anything_runs(tmp_path):
    config = toy_experiment(tmp_path, strategies=["api"])
    change(config, {"train": ["train", "a.tmx"], "lexicon": ["words.tsv", "b.tbx", "c.tsv"]})
    for name, lines in {
        "a.tmx": ["<tmx>"],
        "b.tbx": ["<tbx>"],
        "c.tsv": [],
        "dev.pl": ["Kot."],
    }.items():
        write(tmp_path / name, lines)
    faults = ["a.tmx, line", "dev.pl has 1", "b.tbx, line", "c.tsv: this lexicon has no entry"]
    for options in (["-n"], []):
        message = lexmt("run", config, "--cores", 1, *options, fails=True)
        assert all(fault in message for fault in faults)
    assert not list(tmp_path.glob("results/logs/**/*.log"))
    change(config, {"test": {"one": "none", "two": "neither.tsv"}})
    with pytest.raises(InputError) as error:
        load_config(config)
    assert all(
        fault in str(error.value) for fault in [*faults, "none.en", "none.pl", "neither.tsv"]
    )
