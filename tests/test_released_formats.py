"""What users stored with a release opens in every later one."""

import shutil

import pytest
from helpers import FORMAT_1, lines_of, released_system

import lexmt
from lexmt.languages import Pair
from lexmt.lexicon.babelnet.service import look_up

SYSTEMS = sorted(path.name.removesuffix(".tar.xz") for path in FORMAT_1.glob("*.tar.xz"))


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_format_1_system_translates_as_it_did_and_is_not_changed(name, tmp_path):
    folder = released_system(name, tmp_path)
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    translations = lexmt.load(folder).translate(lines_of(FORMAT_1 / "input.txt"))
    expected = lines_of(FORMAT_1 / f"{name}.txt")
    if "-zh" in name:  # that release put the source's spaces around a tag in Chinese
        expected = [line.replace(" <b>", "<b>").replace("</b> ", "</b>") for line in expected]
    assert translations == expected
    assert before == {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_format_1_cache_gives_its_answers(tmp_path, monkeypatch):
    monkeypatch.delenv("BABELNET_KEY", raising=False)  # so nothing can be asked
    cache = shutil.copy(FORMAT_1 / "babelnet-cache.sqlite", tmp_path / "cache")
    endpoint = "https://babelnet.io/v9"
    assert look_up(["bridge", "zzz"], Pair("en", "pl"), endpoint, cache) == {
        "bridge": [["bn:00000001n", "most", "WIKT"], ["bn:00000002n", "Brydż_(gra)", "WIKI"]],
        "zzz": [],
    }
    assert look_up(["bridge"], Pair("en", "zh"), endpoint, cache) == {
        "bridge": [["bn:00000001n", "桥", "OMWN_ZH"]]
    }


@pytest.mark.parametrize(
    "name", ["phrases/corpus/suffixes.npy", "lm/nodes.npy", "guide/options.arrow"]
)
def test_a_half_copied_format_1_system_is_refused(name, tmp_path):
    path = released_system("en-el.guided", tmp_path) / name
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    with pytest.raises(lexmt.InputError, match=f"{path.name} is missing, cut short or damaged"):
        lexmt.load(tmp_path / "system")


def test_structure_passes_through_a_format_1_system(tmp_path):
    system = lexmt.load(released_system("en-pl.mwe-dynamic", tmp_path), 1)
    plain, marked = system.translate(
        ["Anna opens the book.", " **Anna opens the _book**\n--help 9:00 "]
    )
    assert plain.startswith("Anna") and marked.startswith(" **Anna")
    assert "**\n" in marked and "--help" in marked and "9:00" in marked and marked.endswith(" ")
