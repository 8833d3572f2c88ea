"""The commands that lexmt gives Moses, and the replies that it reads. Recorded replies stand in for Moses.

`recorded` has what Moses 3445289 wrote for just these calls.
"""

import shutil
from pathlib import Path

import pytest
from helpers import lines_of, toy_model, toy_pairs, write

from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.align.aligner import align
from lexmt.engines.builtin.align.links import Bitext
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.model import Model
from lexmt.engines.builtin.phrases.tables_out import write_tables
from lexmt.engines.builtin.tune.tuner import Schedule
from lexmt.engines.moses.decoding import MARK, MosesDecoder, MosesFiles
from lexmt.errors import InputError
from lexmt.text.tokenise import folded
from lexmt.translation.hypothesis import COPY, DEFAULT, PHRASE

RECORDED = Path(__file__).with_name("recorded")
PAIRS = toy_pairs(200, 1)
DEV = Parallel([en for en, _ in toy_pairs(5, 2)], [[pl for _, pl in toy_pairs(5, 2)]])
LINES = ["The big cat sees Anna.", "", "Anna likes <b>Zed</b> | UNKLE."]


def decoder_for(lines, programs, folder, tuner="mira"):
    trained = toy_model(PAIRS)
    sides = zip(trained.tokenisers, zip(*PAIRS, strict=True), strict=True)
    bitext = Bitext(*(folded(tokeniser(side)) for tokeniser, side in sides))
    write_tables(bitext, align(bitext), 4, folder / "tables", 1)
    (folder / "job").mkdir()
    files = MosesFiles(folder, folder / "tables", tuner, programs)
    return MosesDecoder(Model(trained, 2), lines, files, Search(), folder / "job")


@pytest.fixture
def programs(tmp_path):
    shutil.copytree(RECORDED, tmp_path / "recorded")
    replies = {"moses": "cat ../recorded/output", "mert-moses.pl": "cp -r ../recorded/mert-work ."}
    paths = [
        write(tmp_path / name, ["#!/bin/sh", 'printf "%s\\n" "$@" > arguments', reply])
        for name, reply in replies.items()
    ]
    for path in paths:
        path.chmod(0o755)
    return paths


@pytest.mark.parametrize(
    ("tuner", "flags"),
    [("mira", ["--batch-mira", "--batch-mira-args=-r 7"]), ("mert", ["--mertmertargs=-r 7"])],
)
def test_tuning_gives_the_weights_of_the_best_iteration(programs, tuner, flags, tmp_path):
    weights, curve = decoder_for(DEV.source, programs, tmp_path, tuner).tune(
        DEV, Schedule(1, 50), 7
    )
    assert lines_of(tmp_path / "job/arguments") == [
        *("input", "reference", str(programs[0]), "moses.ini", "--mertdir", str(tmp_path)),
        *("--no-filter-phrase-table", "--maximum-iterations", "2", "--nbest", "50"),
        *("--decoder-flags", "-threads 2", "--threads", "2", *flags),
    ]
    assert lines_of(tmp_path / "job/reference0") == [
        line.lower().replace(".", " .") for line in DEV.references[0]
    ]
    best = lines_of(RECORDED / f"mert-work/run{curve.index(max(curve)) + 1}.moses.ini")
    assert len(curve) == 2 and max(curve) == pytest.approx(100)
    assert weights[DEFAULT]["lm"] == next(float(line[5:]) for line in best if line[:4] == "LM0=")
    assert weights[DEFAULT]["copies"] == -100


def test_decoding_gives_phrases_and_their_origins(programs, tmp_path):
    decoder = decoder_for(LINES, programs, tmp_path)
    first, empty, odd = decoder.hypotheses(Model(toy_model(PAIRS), 1).initial_weights)
    assert lines_of(tmp_path / "job/arguments") == [
        *("-f", "moses.ini", "-threads", "2", "-xml-input", "exclusive"),
        *("-report-segmentation", "-mark-unknown", "-unknown-word-prefix", MARK),
    ]
    assert lines_of(tmp_path / "job/input") == lines_of(RECORDED / "input")
    assert [word for one in first.segments for word in one.words] == [
        "ten",
        "kot",
        "duży",
        "widzi",
        "anna",
        ".",
    ]
    assert {one.origin for one in first.segments} == {PHRASE} and empty.segments == []
    assert [one.words for one in odd.segments if one.origin == COPY] == [
        [w] for w in ["⟦tag⟧", "zed", "⟦tag⟧", "|", "unkle"]
    ]
    assert sorted(at for one in odd.segments for at in range(one.start, one.stop)) == list(range(8))


def test_a_reply_that_is_cut_short_is_refused(programs, tmp_path):
    write(tmp_path / "recorded/output", lines_of(RECORDED / "output")[:1])
    with pytest.raises(InputError, match="Moses' input has 3, its output has 1"):
        decoder_for(LINES, programs, tmp_path).hypotheses(
            Model(toy_model(PAIRS), 1).initial_weights
        )
