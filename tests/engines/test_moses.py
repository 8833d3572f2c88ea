import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import AWKWARD
from helpers import lexmt, lines_of, read_scores, toy_experiment, write

from lexmt.arrays.sentences import encode
from lexmt.config import load_config
from lexmt.engines import install
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.tune.tuner import INITIAL_WEIGHTS
from lexmt.engines.moses import giza, training
from lexmt.engines.moses.files import Layout
from lexmt.engines.moses.running import run
from lexmt.engines.moses.words import escaped, unescaped
from lexmt.errors import InputError
from lexmt.text.tokenise import tokenisers

ROOT, GIZA = os.environ.get("MOSES"), os.environ.get("GIZA")
needs_moses = pytest.mark.skipif(
    not (ROOT and GIZA), reason="MOSES and GIZA do not name an install"
)
PROGRAMS = [
    *install.LM_PROGRAMS,
    *install.TABLE_PROGRAMS,
    *install.decoding_programs({"decoder": "moses", "tuner": "mira"}),
]
PROGRAMS += ["giza/mgiza", "giza/snt2cooc", "giza/mkcls"]


@pytest.fixture
def stand_in(tmp_path):
    """An install whose programs only write down their arguments."""
    for name in PROGRAMS:
        write(
            tmp_path / "moses" / name, ["#!/bin/sh", f'echo "$@" > {Path(name).name}.arguments']
        ).chmod(0o755)
    return {"root": str(tmp_path / "moses"), "giza": str(tmp_path / "moses/giza")}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"moses": {"decoder": "moses2"}}, "moses2 is missing.*expected at .*moses/bin/moses2"),
        ({"moses": {"giza": "."}}, "neither mgiza nor GIZA"),
        ({"moses": {"giza_threads": 64}}, "must be from 1 to 8"),
        ({"results": "my results"}, "unquoted, so .*my results will not do"),
        ({"corpus": {"max_length": 101}}, "no `corpus.max_length` above 100"),
        ({"guided": {"names": True}}, "cannot express the part `names`"),
        ({"guided": {"language_model": True}}, "cannot express the part `language_model`"),
        ({"strategies": ["binding"]}, "`engine: moses` cannot take binding"),
    ],
)
def test_what_cannot_work_is_refused_before_the_run(settings, message, stand_in, tmp_path):
    settings = (
        {"strategies": ["guided"]}
        | settings
        | {"engine": "moses", "moses": stand_in | settings.get("moses", {})}
    )
    with pytest.raises(InputError, match=message):
        load_config(toy_experiment(tmp_path, **settings))


def test_either_aligner_feeds_either_decoder(stand_in, tmp_path):
    for engine, aligner in (("moses", "builtin"), ("builtin", "giza")):
        plan = lexmt(
            "run", toy_experiment(tmp_path, engine=engine, aligner=aligner, moses=stand_in), "-n"
        )
        assert ("moses_tables" in plan, "mkcls" in plan) == (engine == "moses", aligner == "giza")


def test_lmplz_is_given_limits(stand_in, tmp_path):
    script = f'echo "$@" > {tmp_path}/arguments; cat > {tmp_path}/text; touch lm.bin'
    lmplz = write(Path(stand_in["root"], "bin/lmplz"), ["#!/bin/sh", script])
    programs = [lmplz, lmplz.with_name("build_binary")]
    training.language_model(
        [encode([["<s>", "a|b"]])], [], tokenisers("en-pl", {}), 4, programs, tmp_path / "out"
    )
    assert lines_of(tmp_path / "arguments") == ["-o 4 --discount_fallback -S 1000M -T ."]
    assert lines_of(tmp_path / "text") == ["&lt;s&gt; a&#124;b"]


def test_mgiza_gets_its_threads_and_its_pairs_are_counted(stand_in, tmp_path):
    text, classes = encode([["a"]]), [write(tmp_path / "classes", [])] * 2
    with pytest.raises(InputError, match="aligned 0 of 1 pairs"):
        giza.align_one_way(text, text, classes, install.giza_programs(stand_in), 8, tmp_path)
    assert "-ncpus 8" in (tmp_path / "mgiza.arguments").read_text()


def test_a_failure_shows_the_end_of_the_programs_log(tmp_path):
    with pytest.raises(
        InputError, match=r"sh failed with status 3. Its log ends:\n86\n(.|\n)*100$"
    ):
        run(["sh", "-c", "seq 100; exit 3"], tmp_path)


def test_programs_get_a_user_name(tmp_path, monkeypatch):
    monkeypatch.delenv("USER", raising=False)
    run(["printenv", "USER"], tmp_path, stdout="name")
    assert lines_of(tmp_path / "name") == ["lexmt"]


def test_gizas_parts_are_read_in_any_order(tmp_path):
    one = write(
        tmp_path / "a", ["# Sentence pair (2) source length 1", "5", "NULL ({ }) 7 ({ 1 })"]
    )
    two = write(
        tmp_path / "b",
        ["# Sentence pair (1) source length 2", "2 3 4", "NULL ({ 2 }) 8 ({ }) 9 ({ 1 3 })"],
    )
    assert giza.read_links([one, two], encode([list("abc"), ["d"]])).tolist() == [
        -1,
        1,
        -1,
        1,
        -1,
        0,
        -1,
    ]


def test_words_and_weights_survive_moses_formats():
    words = ["&amp;", "|||", "[x]", "<s>", "UNKNOWN"]
    assert list(map(unescaped, escaped(words))) == words and not set("|[<") & set(
        "".join(escaped(words))
    )
    weights = dict(zip([*INITIAL_WEIGHTS, "entry"], np.arange(15) / 8, strict=True))
    layout = Layout([list(INITIAL_WEIGHTS)[-4:], ["entry"]])
    assert layout.weights(layout.ini(weights, "lm", 5, Search())) == weights


def exported(results, folder):
    """An exported baseline's input for the toy test set, and the system's own output in its form."""
    system = results / "en-pl/baseline/system"
    lexmt("export", system, "--moses", folder)
    given = lexmt("prepare", system, stdin=(results.parent / "test.en").read_bytes())
    return given, [
        line.lower().replace(".", " .").split() for line in lines_of(system.with_name("test.txt"))
    ]


def test_an_exported_system_translates_as_it_did(toy_results, tmp_path):
    given, expected = exported(toy_results, tmp_path / "out")
    output = lexmt("decode", "-f", tmp_path / "out/moses.ini", stdin=given)
    assert [line.split() for line in output.splitlines()] == expected
    assert "is not empty" in lexmt(
        "export", toy_results / "en-pl/api/system", "--moses", tmp_path / "out", fails=True
    )


@needs_moses
def test_moses_loads_an_exported_system(toy_results, tmp_path):
    given, expected = exported(toy_results, tmp_path)
    command = [f"{ROOT}/bin/moses", "-f", "moses.ini", "-v", "0"]
    output = subprocess.check_output(command, input=given, cwd=tmp_path, encoding="utf-8")
    assert [line.split() for line in output.splitlines()] == expected


@needs_moses
@pytest.mark.parametrize(("decoder", "tuner"), [("moses", "mira"), ("moses2", "mert")])
def test_an_experiment_runs_on_moses(decoder, tuner, tmp_path):
    moses = {"root": ROOT, "giza": GIZA, "decoder": decoder, "tuner": tuner}
    strategies = ["api", "guided+mwe-ngrams"]
    config = toy_experiment(
        tmp_path, engine="moses", moses=moses, strategies=strategies, tuning={"iterations": 1}
    )
    write(tmp_path / "awkward.en", [*AWKWARD, "Anna sees UNKLE."])
    write(tmp_path / "awkward.pl", ["Kot."] * (len(AWKWARD) + 1))
    settings = json.loads(config.read_bytes())
    settings["pairs"]["en-pl"]["test"]["awkward"] = "awkward"
    lexmt("run", write(config, [json.dumps(settings)]))
    scores = {
        s: float(read_scores(tmp_path / "results")["en-pl", s, "test"]["bleu"])
        for s in ("baseline", *strategies)
    }
    for strategy in strategies:
        assert scores[strategy] > scores["baseline"] + 5
        lines = lines_of(tmp_path / f"results/en-pl/{strategy}/awkward.txt")
        assert lines[0] == "" and lines[4].count("|") == 4 and lines[-1] == "Anna widzi UNKLE."
        assert "<b>" in lines[7] and "%(name)s" in lines[7]
        system = tmp_path / f"results/en-pl/{strategy}/system"
        assert lexmt("translate", system, stdin="Anna sees the wolf.\n") == "Anna widzi ten wilk.\n"
