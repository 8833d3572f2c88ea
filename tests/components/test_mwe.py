import csv
import json
import random

import numpy as np
import pytest
from helpers import (
    data,
    lexmt,
    lines_of,
    random_text,
    systems_of,
    toy_experiment,
    toy_pairs,
    write,
    write_corpus,
)

import lexmt as package
from lexmt.arrays.sentences import encode
from lexmt.components.mwe import frequent
from lexmt.components.mwe.learned import learn
from lexmt.components.mwe.listed import from_wordnet, listed_expressions
from lexmt.components.mwe.match import GAP, Matcher, expressions
from lexmt.components.mwe.tables import EFFECTS, effects
from lexmt.engines.builtin.align.aligner import align
from lexmt.engines.builtin.align.links import Bitext
from lexmt.engines.builtin.phrases.index import build_index
from lexmt.text.tokenise import folded, tokenisers

ENGLISH = tokenisers("en-pl", {}).source
STRATEGIES = [
    "mwe-static",
    "mwe-dynamic",
    "mwe-ngrams",
    "mwe-learned",
    "guided+mwe-dynamic+mwe-static",
    "mwe-static+api",
]


def found_in(lexicon, line):
    text = folded(ENGLISH([line]))
    return [
        word
        for word in next(text.joined(*Matcher(lexicon).find(text)[:2])[0].words())
        if " " in word
    ]


@pytest.mark.parametrize("seed", range(5))
def test_matching_is_maximum_and_forward(seed):
    rng, lemmas = random.Random(seed), {"d": "a", "c": "b"}
    patterns = [
        rng.choices(["a", "b", "c", GAP], [3, 3, 3, 1], k=rng.randint(2, 4)) for _ in range(6)
    ]
    sentences = [rng.choices("abcde", k=rng.randint(0, 12)) for _ in range(50)]
    expected, text = [], encode(sentences)
    for first, words in zip(text.starts + 1, sentences, strict=False):
        at = 0
        while at < len(words):
            fitting = [p for p in patterns if at + len(p) <= len(words)]
            sizes = [
                len(p)
                for p in fitting
                if all(x in (w, lemmas.get(w), GAP) for x, w in zip(p, words[at:], strict=False))
            ]
            expected += [(first + at, max(sizes))] if sizes else []
            at += max(sizes, default=1)
    matches = Matcher(expressions({str(n): [p] for n, p in enumerate(patterns)}, lemmas)).find(text)
    assert list(zip(matches.positions, matches.lengths, strict=True)) == expected


def test_joining_keeps_every_word():
    sentences = random_text(1, words=3)
    text = encode(sentences)
    result, _ = text.joined(
        *Matcher(expressions({"x": [["w0", "w1"], ["w1", "w1", "w0"]]}, {})).find(text)[:2]
    )
    assert [" ".join(words) for words in result.words()] == [" ".join(words) for words in sentences]
    assert {"w0 w1", "w1 w1 w0"} <= set(result.vocabulary)


def test_variants_and_lemmas_are_found():
    lexicon = listed_expressions(
        ["keep_one's_eyes_peeled", "Written report", "enjoy oneself", "do someone in"], ENGLISH
    )
    line = "She kept her eyes peeled for written reports, enjoyed herself, and did them in."
    assert found_in(lexicon, line) == [
        "kept her eyes peeled",
        "written reports",
        "enjoyed herself",
        "did them in",
    ]


def test_wordnets_entries_are_found():
    lexicon = listed_expressions(
        from_wordnet(data("lexicons/wordnet-3.0/wordnet-3.0.tar.gz")), ENGLISH
    )
    assert found_in(lexicon, "She kept her eyes peeled. Written reports.") == [
        "kept her eyes peeled",
        "written reports",
    ]


@pytest.fixture(scope="module")
def index():
    """Of a corpus with two idioms, and a pair of words that is frequent but literal."""
    rng, pairs = random.Random(1), []
    fillers = [(a + b + "en", a + b + "pl") for a in "bcdfgh" for b in "aeiou"]
    units = [("kick bucket", "umrzeć"), ("hot dog", "parówka"), ("red wine", "czerwone wino")]
    for _ in range(600):
        parts = rng.sample(fillers, 6)
        article = rng.choice([("a", ""), ("my", ""), ("this", ""), ("one", "")])
        special = rng.choice([*units, (f"take {article[0]} walk", "spacerować")])
        parts.insert(rng.randrange(6), special if rng.random() < 0.3 else rng.choice(fillers))
        pairs.append([" ".join(side).split() for side in zip(*parts, strict=True)])
    pairs += [(["red"], ["czerwone"]), (["wine"], ["wino"])] * 3
    bitext = Bitext(*map(encode, zip(*pairs, strict=True)))
    return build_index(bitext, align(bitext), 5)


def test_learning_keeps_units_and_drops_what_is_literal(index):
    learnt = learn(index, {}, listed_expressions(["red wine", "never seen"], ENGLISH))
    names = {learnt.names[entry] for entry in learnt.entries}
    assert {"kick bucket", "hot dog", f"take {GAP} walk", "never seen"} <= names
    assert "red wine" not in names and len(names) < 20


def test_the_control_takes_each_sets_most_frequent_ngrams(index, monkeypatch):
    monkeypatch.setattr(frequent, "COUNT", 1)
    sets = [encode([line.split()]) for line in ("baen been hot dog", "red wine is new")]
    assert frequent.frequent_ngrams(index, sets, 1).names == ["hot dog", "red wine"]


def test_a_sentence_is_helped_or_hurt_only_if_the_metrics_agree():
    def system(matches, edits):
        bleu = [[5, 5, m, 0, 0, 0, 5, 4, 3, 2] for m in matches]
        return {"bleu": np.array(bleu, float), "ter": np.array([[e, 5] for e in edits], float)}

    found = effects(system([4, 2, 3, 4], [1, 3, 2, 3]), system([3] * 4, [2] * 4))
    assert [EFFECTS[effect] for effect in found] == list(EFFECTS)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mwe")
    config = toy_experiment(folder, strategies=STRATEGIES, tuning={"runs": 1, "iterations": 1})
    write_corpus(
        folder / "train", [(a, b.replace("pies stary", "staruszek")) for a, b in toy_pairs(500, 1)]
    )
    write(folder / "list.txt", ["old dog", "Old_Wolf", "", "dog finds"])
    settings = json.loads(config.read_bytes())
    settings["pairs"]["en-pl"]["expressions"] = "list.txt"
    lexmt("run", write(config, [json.dumps(settings)]))
    return folder / "results"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_mark_comes_out_and_unseen_expressions_fall_back(results, strategy):
    system = package.load(results / f"en-pl/{strategy}/system")
    assert system.translate(lines_of(results.parent / "test.en")) == lines_of(
        results / f"en-pl/{strategy}/test.txt"
    )
    seen, unseen = system.translate(
        ["Anna likes the old dog.", "The old wolf sees old_dog and a _ b."]
    )
    assert seen == "Anna lubi ten staruszek."
    assert "star" in unseen and {"old_dog", "_"} <= set(unseen.split()) and unseen.count("_") == 2


def test_only_static_aligns_again_and_counts_are_tuned(results):
    systems = systems_of(results.parent / "config.yaml")
    aligned = {
        name
        for name, one in systems.items()
        if one.engine.alignment != systems["baseline"].engine.alignment
    }
    assert aligned == {name for name in STRATEGIES if "static" in name}
    weights = json.loads((results / "en-pl/mwe-dynamic/system/system.json").read_bytes())["weights"]
    assert "mwe_listed" in weights["default"]


def test_the_analysis_tables(results):
    def table(name):
        return list(csv.DictReader(lines_of(results / f"tables/mwe-{name}.tsv"), delimiter="\t"))

    source = [
        line.lower().replace("old dog finds", "old dog")
        for line in lines_of(results.parent / "test.en")
    ]
    counts = [sum(map(line.count, ("old dog", "old wolf", "dog finds"))) for line in source]
    assert next(row["tokens"] for row in table("counts") if row["lexicon"] == "listed") == str(
        sum(counts)
    )
    assert {row["sentences"] for row in table("scores") if row["lexicon"] == "listed"} == {
        str(np.count_nonzero(counts))
    }
    assert sum(int(row["sentences"]) for row in table("effects")) == len(source)
    assert len(table("overlap")) == 3
