import json

import pytest
from helpers import catalogue, lexmt, lines_of, write

import lexmt as package
from lexmt.corpus.locate import locate
from lexmt.corpus.read import Parallel
from lexmt.corpus.sources import read_corpus
from lexmt.jobs.memory import build_memory
from lexmt.languages import Pair
from lexmt.text.tokenise import tokenisers
from lexmt.translation.memory import Memory


def test_a_line_gets_its_most_frequent_translation_or_else_its_first():
    memory = Memory.of([*"aaabb", "e\u0301"], ["x", "ż", "ż", "y", "x", "z"])
    assert memory.look_up("a") == ("ż", 2, 0.6667) and memory.look_up(" b\n") == (" y\n", 1, 0.5)
    assert memory.look_up("é").text == "z"
    assert not any(map(memory.look_up, ["A", "", " ", "a a"]))


def test_a_catalogues_messages_keep_their_layout(tmp_path):
    messages = {
        "a\\n  b\\n": "x\\n  y\\n",
        "one line": "two\\nlines",
        "a:": "x:  y ",
        "held\\nout": "z",
    }
    write(
        tmp_path / "a.po",
        [catalogue("pl", ""), *(f'msgid "{k}"\nmsgstr "{v}"' for k, v in messages.items())],
    )
    spec = locate("a.po", Pair("en", "pl"), tmp_path)
    memory = build_memory(
        read_corpus(spec, Pair("en", "pl")).take([0, 1, 2]), [spec], tokenisers("en-pl", {})
    )
    found = [memory.look_up(line) for line in ("a\n  b\n", "a b", "one line", "a:", "held\nout")]
    assert [one and one.text for one in found] == ["x\n  y\n", "x y", "two lines", "x:  y ", None]


@pytest.mark.parametrize(("pair", "text"), [("en-zh", "打开软件"), ("en-zh_Hant", "打開軟件")])
def test_the_memory_is_in_the_pairs_script(pair, text):
    assert (
        build_memory(Parallel(["a"], [["打开软件"]]), [], tokenisers(pair, {})).look_up("a").text
        == text
    )


@pytest.fixture
def folder(toy_results):
    return toy_results / "en-pl/api/system"


def origins(explanation):
    return {phrase["origin"] for phrase in explanation["phrases"]}


def test_a_binding_term_overrules_the_memory(folder, toy_results, tmp_path):
    pairs = zip(
        *(lines_of(toy_results.parent / f"train.{side}") for side in ("en", "pl")), strict=True
    )
    line, known = next(pair for pair in pairs if " cat " in pair[0] and " and " in pair[0])
    for term, origin in (("kot", "memory"), ("kocur", "term")):
        (found,) = package.load(folder, terms=write(tmp_path / "a.tsv", [f"cat\t{term}"])).explain(
            [line]
        )
        assert origin in origins(found) and term in found["output"].split()
    assert package.load(folder).translate([line]) == [known]
    assert origins(
        json.loads(lexmt("translate", folder, "--explain", "--no-memory", stdin=line))
    ) == {"phrase"}


def test_an_explanation_has_each_phrase_of_the_translation(folder, tmp_path):
    lines, system = ["The old cat sees  the wolf and %s (Zed).", ""], package.load(folder)
    lexmt("translate", folder, write(tmp_path / "a", lines), "--explain", "--out", tmp_path / "b")
    found, empty = map(json.loads, lines_of(tmp_path / "b"))
    assert [found, empty] == system.explain(lines) and empty["phrases"] == []
    assert [found["output"], empty["output"]] == system.translate(lines)
    phrases = found["phrases"]
    assert "".join(one["output"] for one in phrases).replace(" ", "") == found["output"].replace(
        " ", ""
    )
    in_order = sorted(phrases, key=lambda one: one["span"])
    assert "".join(one["source"] for one in in_order).replace(" ", "") == lines[0].replace(" ", "")
    rows = {(one["source"], one["output"], one["origin"]) for one in phrases}
    assert rows >= {("wolf", "wilk", "lexicon"), ("%s", "%s", "copy"), ("Zed", "Zed", "copy")}
    assert all({"total", "lm"} <= set(one["scores"]) for one in phrases)
