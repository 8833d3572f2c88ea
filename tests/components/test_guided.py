import json
import random
import shutil
import subprocess
import sys

import polars as pl
import pytest
from helpers import NOUNS, RARE, lexmt, lines_of, read_scores, toy_experiment, write

import lexmt as package
from lexmt.arrays.sentences import encode
from lexmt.components.adapt.splitting import split_word
from lexmt.components.guided import PARTS, endings, name_training, names
from lexmt.components.guided.arrange import parts_of
from lexmt.components.guided.letters import look_alikes
from lexmt.engines.builtin.align.aligner import align
from lexmt.engines.builtin.align.links import Bitext
from lexmt.engines.builtin.phrases.index import build_index
from lexmt.evaluate.matches import expected_terms, term_counts
from lexmt.languages import Pair
from lexmt.text.tokenise import TextSettings, Tokeniser
from lexmt.translation.terms import Terms


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guided")
    config = toy_experiment(folder, strategies=["guided", "control"], tuning={"iterations": 2})
    extra = {"bush": "krzak", "Paris": "Paryż", "ice cream": "lody", "parliament": "parlament"}
    write(folder / "words.tsv", [f"{en}\t{pl}" for en, pl in (NOUNS | RARE | extra).items()])
    lexmt("run", config)
    return folder / "results"


def test_the_gain_is_the_lexicons(results):
    baseline, guided, control = (
        read_scores(results)["en-pl", s, "test"] for s in ("baseline", "guided", "control")
    )
    assert float(guided["bleu"]) > float(control["bleu"]) + 5
    assert guided["oov_tokens"] == guided["oov_translated"] == baseline["oov_tokens"] != "0"
    assert (guided["oov_match"], control["oov_match"], control["oov_translated"]) == (
        "1.0000",
        "0.0000",
        "0",
    )
    assert float(guided["term_match"]) == 1 > float(baseline["term_match"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Anna sees the wolves.", {"wilk"}),  # through its lemma
        ("Anna likes the ice cream.", {"lody"}),
        ("Anna sees the bush.", {"krzak"}),
        ("Anna sees Bush and the cat.", {"Bush"}),
        ("Anna likes Paris and the parliament.", {"Paryż", "parlament"}),
        (
            "Police said that their children would not see a wolf-castle before next week.",
            {"wilk", "zamek"},
        ),
        ("Anna sees Xy-Zed and 12,5 {n} wolf_id.", {"Xy-Zed", "12,5", "{n}", "wolf_id"}),
    ],
)
def test_what_it_translates_and_what_it_leaves(results, line, words):
    (output,) = package.load(results / "en-pl/guided/system").translate([line])
    assert words <= set(output.rstrip(".").split())


def test_a_copy_gives_the_workflows_lines_and_answers_each_as_it_comes(results, tmp_path):
    system = shutil.copytree(results / "en-pl/guided/system", tmp_path / "[copy]")
    command = [sys.executable, "-m", "lexmt", "translate", system]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        pairs = zip(
            lines_of(results.parent / "test.en"),
            lines_of(results / "en-pl/guided/test.txt"),
            strict=True,
        )
        for line, expected in [("", ""), *pairs]:
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{expected}\n"


@pytest.mark.parametrize("strategy", ["baseline", "guided"])
def test_terms_are_binding(results, strategy, tmp_path):
    glossary = [
        "English;Polish",
        "cat;KOT-X",
        "big cat;C++ (duży)",
        "cat sees the dog;Wi-Fi",
        "IT;informatyka",
    ]
    path = write(tmp_path / "terms.csv", glossary)
    text = "The cat likes the Big Cat.\nThe big cat sees the dog.\nAnna likes it and IT.\n"
    first, second, third = lexmt(
        "translate", results / f"en-pl/{strategy}/system", "--terms", path, stdin=text
    ).splitlines()
    assert first.count("KOT-X") == 1 and "C++ (duży)" in first
    assert "Wi-Fi" in second and "C++" not in second and "KOT" not in second
    assert third.count("informatyka") == 1


def test_a_chinese_term_binds_across_the_segmenters_words():
    tokeniser = Tokeniser("zh", TextSettings())
    bound, positions, choices = Terms([("機科", "x"), ("机科", "y")], tokeniser).bind(
        tokeniser(["", "计算机科学很好"])
    )
    assert list(bound.words())[1][:3] == ["计算", "机科", "学"]
    assert (positions.tolist(), choices) == ([3], [["x", "y"]])


@pytest.mark.parametrize("seed", range(5))
def test_the_longest_of_overlapping_terms_wins(seed):
    rng, tokeniser = random.Random(seed), Tokeniser("en", TextSettings())
    terms = {" ".join(rng.choices("abc", k=rng.randint(1, 4))) for _ in range(8)}
    line = " ".join(rng.choices("abc", k=40))
    bound, positions, choices = Terms([(term, term) for term in terms], tokeniser).bind(
        tokeniser([line])
    )
    tokens = next(bound.words())
    assert " ".join(tokens) == line and [[tokens[at - 1]] for at in positions] == choices
    free = " ".join("|" if at + 1 in positions else token for at, token in enumerate(tokens))
    assert not any(term in free for term in terms)
    assert max(len(choice[0]) for choice in choices) == max(
        len(term) for term in terms if term in line
    )


def test_unknown_words_split_into_the_fewest_known_parts():
    known = {"今年": 5, "年初": 1, "年": 50, "今": 1, "self": 1}

    def split(word, unspaced=True):
        return split_word(word, unspaced, lambda part: known.get(part, 0))

    assert [split(word) for word in ("今年年初", "今年嗯", "嗯啊", "年初")] == [
        ["今年", "年初"],
        ["今年", "嗯"],
        ["嗯啊"],
        ["年初"],
    ]
    assert [split(word, False) for word in ("Self-made", "x-y", "1-2")] == [
        ["Self", "made"],
        ["x-y"],
        ["1-2"],
    ]


def test_an_ending_is_learnt_from_the_word_before():
    stems = [a + b for a in "bcdfghklmn" for b in "aeiou"]
    pairs = [
        ([cue, f"{s}x"], [cue, f"{s}{end}"])
        for s in stems
        for cue, end in (("of", "ów"), ("in", "ach"))
    ]
    bitext = Bitext(*map(encode, zip(*pairs, strict=True)))
    table = endings.learn_endings(build_index(bitext, align(bitext), 2))
    fit = dict(table.rows())
    assert fit["previous of ów"] > 0 > fit["previous of ch"]


def test_a_lexicons_look_alike_letters_become_the_corpuss():
    words = [f"{a}ɔ{b}" for a in "bdfgk" for b in "lmnp"]
    listed = [word.replace("ɔ", "ᴐ") for word in words] + [
        f"x{a}{b}y" for a in "aeiou" for b in "qwz"
    ]
    assert look_alikes(listed, [*words, "bol"]) == {"ᴐ": "ɔ"}
    assert look_alikes(words, words) == {}


def test_a_familiar_line_that_no_entry_fits_comes_out_as_the_baselines(results):
    lines = ["The big Xyz-cat sees Anna.", "Anna likes the Small dog."]
    outputs = {
        name: package.load(results / f"en-pl/{name}/system").translate(lines)
        for name in ("baseline", "guided", "control")
    }
    assert outputs["guided"] == outputs["control"] == outputs["baseline"]


def test_words_are_learnt_from_inside_entries():
    rows = [(f"{a}x {b}y", f"{b}q {a}p") for a in "abcdef" for b in "ghijkl"]
    parts = parts_of(pl.DataFrame(rows, ["source_words", "target_words"], orient="row"), 1, 1)
    assert {("ax", "ap", 6), ("gy", "gq", 6)} <= set(parts.rows())


def test_names_are_spelt_by_a_model_learnt_from_the_lexicon():
    rng = random.Random(1)
    sounds = dict(zip(["sh", *"shamrikot"], "шсхамрикот", strict=True))
    rows = [("apple tree", "яблоня"), ("Black Sea", "Чёрное море")]
    for _ in range(400):
        parts = [rng.choices(list(sounds), k=rng.randint(3, 6)) for _ in range(2)]
        rows.append(
            [" ".join("".join(map(spell, p)).title() for p in parts) for spell in (str, sounds.get)]
        )
    pairs = name_training.name_pairs(
        pl.DataFrame(rows, ["source", "target"], orient="row"), Pair("en", "ru")
    )
    assert not {"apple", "black"} & set(dict(pairs))
    spellings = names.transliterate(
        name_training.train_names(pairs, [], 1, 1), ["mashatoris", "é"], 2, 1
    )
    assert {name: next(iter(found)) for name, found in spellings.items()} == {
        "mashatoris": "машаторис"
    }


def test_direct_measures_compare_whole_words():
    lexicon = {
        "ice": [" lód "],
        "ice cream": [" lody ", " sorbet "],
        "cat": [" kot "],
        "dog": [" pies "],
    }
    expected = expected_terms(["ice", "cream", "cat", "dog"], " lody lód kot ", lexicon, 3)
    assert expected == {(0, 2): [" lody "], (2, 3): [" kot "]}
    assert term_counts([expected.values()], [" sorbet kot "]) == [(1, 2)]


@pytest.mark.parametrize(
    ("strategy", "count"), [("dtd-10", 11), ("cem", 6), ("uem", 6), ("ced", 3), ("api", 10)]
)
def test_the_lexicon_command_writes_a_strategys_entries(strategy, count, tmp_path):
    toy_experiment(tmp_path)
    arguments = ["lexicon", tmp_path / "words.tsv", "--pair", "en-pl", "--strategy", strategy]
    lines = lexmt(*arguments, "--train", tmp_path / "train").splitlines()
    assert len(lines) == count and set(lines) <= set(lines_of(tmp_path / "words.tsv"))


def test_every_part_can_be_switched_off(tmp_path):
    switches = dict.fromkeys(PARTS, False)
    lexmt(
        "run",
        toy_experiment(
            tmp_path, strategies=["guided+api"], guided=switches, tuning={"iterations": 1}
        ),
    )
    system = tmp_path / "results/en-pl/guided+api/system"
    assert list(json.loads((system / "system.json").read_bytes())["weights"]) == ["default"]
    assert package.load(system).translate(["The wolf sees the wolves."]) == [
        "Ten wilk widzi ten wolves."
    ]
