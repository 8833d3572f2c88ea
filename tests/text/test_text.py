import json
import os
import random
import subprocess
import sys
import unicodedata

import polars as pl
import pytest
from helpers import data
from texts import Corpus

from lexmt.io.files import read_lines
from lexmt.text.capitals import capitalise, upper
from lexmt.text.tokenise import (
    PLAIN,
    TextSettings,
    Tokeniser,
    fold,
    folded,
    learn_tokenisers,
    tokenisers,
)


def tokens(line, language="en", **settings):
    return next(Tokeniser(language, TextSettings(**settings))([line]).words())


def test_all_kinds_of_space_separate_and_none_is_a_token():
    assert tokens("a\u00a0b\u3000c \u200b \ufeffd") == list("abcd")
    assert tokens("a b c 我\u3000们", "zh") == ["a", "b", "c", "我", "们"]
    found = Tokeniser("en", TextSettings())(["", "\u200b", "a"]).words()
    assert [len(words) for words in found] == [0, 0, 1]


def test_unicode_gives_the_defaults():
    line = "At 9:00, instal·lació cost 1,234.5 in the U.S. (sûr(e))..."
    assert (
        " ".join(tokens(line)) == "At 9:00 , instal·lació cost 1,234.5 in the U.S. ( sûr (e) ) ..."
    )


def test_the_chinese_script_profile_is_a_setting():
    assert tokens("這個蘋果和这个苹果", "zh") == ["这个", "苹果", "和", "这个", "苹果"]
    assert "".join(tokens("看著什么", "zh")) == "看著什么"
    assert "".join(tokens("看著", "zh", opencc="tw2s")) == "看着"
    assert "".join(tokens("蘋果", "zh", opencc="none")) == "蘋果"


@pytest.mark.parametrize("language", ["zh_Hant", "zh_TW"])
def test_traditional_chinese_stays_traditional_as_the_corpus_writes_it(language):
    corpus = Corpus(f"en-{language}", ["這個蘋果在台北，我們都很喜歡吃這種又大又甜的水果。"])
    assert corpus.round_trip("这个苹果在臺北。") == "這個蘋果在台北。"


def test_segmenting_needs_no_cache_file(tmp_path):
    code = "from lexmt.text.chinese import segmenter; print(len(segmenter()('我喜欢苹果')))"
    environment = {**os.environ, "TMPDIR": str(tmp_path), "HOME": str(tmp_path / "absent")}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b"3\n"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", 'He said: "It\'s the end (or $5, 10%) at 10:30 and/or later..."'),
        ("pl", "Powiedział: „To nie ja”, a potem — nic."),
        ("de", "Er sagte: „Nein“ und »ja«."),
        ("es", "¿Qué pasa? ¡Nada!"),
        ("zh", "他说：“我用Python 3写程序。”"),
        ("ja", "これはペンです。"),
        ("ar", "قال: «مرحبا»، كيف حالك؟"),
        ("ur", "یہ کتاب ہے، اور وہ قلم ہے۔"),
    ],
)
def test_usual_spacing_needs_no_corpus(language, line):
    assert Corpus(f"mul-{language}").round_trip(line).lower() == line.lower()


@pytest.mark.parametrize(
    ("language", "corpus", "line"),
    [
        ("ca", ["L'home s'ha perdut a l'escola d'art."], "L'òliba s'ha fet la instal·lació."),
        ("tr", ["Ali'ye %50 İzmir'den geldi."], "Ankara'dan Bursa'ya %20 geldi."),
        ("hch", ["m+k+ ne p+ta", "'+k+ t+ri wa+ka"], "m+k+ p+h+k+ +kit+"),
        (
            "fr",
            ["Quoi\u202f? Voici\u00a0: «\u00a0l’eau\u00a0»"],
            "Sûr(e)\u202f? Lis\u00a0: «\u00a0l’île\u00a0»",
        ),
        ("ko", ['그는 "네"라고 했다.'], '나는 "아니"라고 했다.'),
        ("zh", ["我有 3 本书。"], "他有 25 个。"),
        ("th", ["ฉันชอบกินข้าวผัดมาก แต่เขาไม่ชอบกินเลย"], "เขาชอบกิน แต่ฉันไม่ชอบ"),
        ("vi", [unicodedata.normalize("NFD", "tiếng việt")], unicodedata.normalize("NFD", "viết")),
        ("hi", ["ल\u095cका"], "ब\u095cी"),
    ],
)
def test_new_text_comes_back_as_the_corpus_writes(language, corpus, line):
    found = Corpus(f"mul-{language}", corpus * 2).round_trip(line)
    assert found.lower() == line.lower()


def test_the_corpus_shows_which_signs_are_letters():
    assert Corpus("es-hch", ["m+k+ ne p+ta", "t+ri wa+ka"]).split("p+h+k+, +k") == "p+h+k+ , +k"
    sums = Corpus("es-en", ["cats and dogs", "cats+dogs and+cats"])
    assert sums.split("cats+birds") == "cats + birds"


def test_an_apostrophe_goes_with_the_clitic():
    english = Corpus("fr-en", ["The cat's toy is the dog's, and it's a cat or dog."])
    french = Corpus("en-fr", ["L'homme et l'eau d'un homme, un ami d'eau."])
    assert english.split("The bird’s %s's") == "The bird 's %s 's"
    assert french.split("l’oiseau d'%s d'{x}") == "l' oiseau d' %s d' {x}"


def test_apostrophes_that_a_tool_has_detached_are_joined_again():
    aymara = Corpus("es-aym", ["jach ’ a uta", "juk 'a uta", "q ’ al uta"] * 10)
    assert aymara.round_trip("jach ’ a juk'a") == "jach'a juk'a"
    assert Corpus("es-en", ["say 'no' now"] * 30).split("say 'no' now") == "say ' no ' now"


def test_abbreviations_are_learnt_and_what_is_learnt_is_json():
    lines = ["Dr. Ann is in.", "Ask Dr. Bob in it."]
    learnt = json.loads(json.dumps(learn_tokenisers("en-de", lines, lines)))
    assert next(tokenisers("en-de", {}, learnt).source(["Dr. X in."]).words()) == [
        "Dr.",
        "X",
        "in",
        ".",
    ]


def test_each_language_has_its_own_capitals():
    assert [fold(token) for token in tokens("İzinleri IŞIK", "tr")] == ["izinleri", "ışık"]
    assert [fold(token) for token in tokens("İzmir IS")] == ["izmir", "is"]
    assert (capitalise("izin", "tr"), upper("hepsini sıl", "tr")) == ("İzin", "HEPSİNİ SIL")
    assert (capitalise("ijs", "nl"), upper("άλφα", "el")) == ("IJs", "ΑΛΦΑ")


@pytest.mark.parametrize("language", ["en", "tr", "zh", "ar"])
def test_plain_lines_are_their_own_tokens(language):
    rng = random.Random(1)
    lines = pl.Series(
        "".join(rng.choices("abzAIZéÉżŁİıßµяЯΣ -'_1", k=rng.randint(1, 6))) for _ in range(5000)
    )
    plain = lines.filter(lines.str.contains(PLAIN) & ~lines.str.ends_with(" "))
    found = folded(Tokeniser(language, TextSettings())(plain)).words()
    assert len(plain) > 100
    assert [" ".join(words) for words in found] == plain.str.to_lowercase().to_list()


@pytest.mark.parametrize("language", ["ca", "fa", "pl", "th", "vi"])
def test_real_text_comes_back(language):
    lines = [line.strip() for line in read_lines(data(f"testsets/flores-dev/wiki.{language}.gz"))]
    corpus = Corpus(f"mul-{language}", lines[:800])
    same = [corpus.round_trip(line).lower() == line.lower() for line in lines[800:]]
    assert sum(same) > 0.9 * len(same)
