import os
import random
import subprocess
import sys
from itertools import islice

import polars as pl
import pytest
from helpers import data
from sacremoses import MosesTokenizer

from lexmt.io.files import read_lines
from lexmt.text.case import learn_casing
from lexmt.text.detokenise import detokenise
from lexmt.text.protect import LITERAL, PLACEHOLDER, TAG, find_spans
from lexmt.text.tokenise import PLAIN, TextSettings, Tokeniser, fold, folded


def tokens(line, language="en", **settings):
    return next(Tokeniser(language, TextSettings(**settings))([line]).words())


PROTECTED = {
    TAG: ["<b>", "</b>", "<br/>", '<a href="x  y" class=z>', "<0>", "<s>", "<!-- a note -->"],
    PLACEHOLDER: [
        "%s",
        "%(name)s",
        "%1$d",
        "%.2f",
        "%1",
        "{count}",
        "{}",
        "{0:>4}",
        "{{ user }}",
        "${HOME}",
    ],
    LITERAL: [
        "https://x.org/A_(b)?q=1&r=%20",
        "www.x.pl",
        "a.b@x.co.uk",
        "snake_case",
        "__init__",
        "getValue",
        "&amp;",
    ],
}


@pytest.mark.parametrize(
    ("symbol", "span"), [(k, span) for k, spans in PROTECTED.items() for span in spans]
)
def test_protected_spans_are_single_tokens(symbol, span):
    assert tokens(f"See ({span}), or {span}.") == ["See", "(", span, ")", ",", "or", span, "."]
    assert tokens(f"打开{span}。", "zh") == ["打开", span, "。"]
    assert fold(span) == symbol


@pytest.mark.parametrize(
    "line", ["1 < 2 and 3 > 2", "50% of it, 20%off", "$5 or US$", "iPhone, McDonald", "a & b; c"]
)
def test_ordinary_text_is_not_protected(line):
    assert find_spans(line) == []


@pytest.mark.parametrize("language", ["en", "pl"])
def test_tokens_are_those_of_sacremoses(language):
    lines = islice(read_lines(data(f"corpora/en-pl/train.{language}.gz")), 3000)
    lines = [line for line in lines if not find_spans(line) and "’" not in line]
    moses, ours = MosesTokenizer(language), Tokeniser(language, TextSettings())(lines).words()
    same = [
        words == moses.tokenize(line, escape=False) for line, words in zip(lines, ours, strict=True)
    ]
    assert sum(same) > 0.998 * len(same)  # quotes at the very ends of a line are always split here


def test_all_kinds_of_space_separate_and_none_is_a_token():
    assert tokens("a\u00a0b\u3000c \u200b \ufeffd") == list("abcd")
    assert tokens("a b c 我\u3000们", "zh") == ["a", "b", "c", "我", "们"]
    assert [
        len(words) for words in Tokeniser("en", TextSettings())(["", "\u200b", "a"]).words()
    ] == [0, 0, 1]


def test_the_chinese_script_profile_is_a_setting():
    assert tokens("這個蘋果和这个苹果", "zh") == ["这个", "苹果", "和", "这个", "苹果"]
    assert "".join(tokens("看著什么", "zh")) == "看著什么"
    assert "".join(tokens("看著", "zh", opencc="tw2s")) == "看着"
    assert "".join(tokens("蘋果", "zh", opencc="none")) == "蘋果"


def test_segmenting_needs_no_cache_file(tmp_path):
    code = "from lexmt.text.chinese import segmenter; print(len(segmenter()('我喜欢苹果')))"
    environment = {**os.environ, "TMPDIR": str(tmp_path), "HOME": str(tmp_path / "absent")}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b"3\n"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "He said: \"It's the boys' (or $5, 10%) at 10:30 and/or later...\""),
        ("pl", "Powiedział: „To nie ja”, a potem — nic."),
        ("de", "Er sagte: „Nein“ und »ja«."),
        ("fr", "L'homme dit : « Quoi ? »"),
        ("es", "¿Qué pasa? ¡Nada!"),
        ("zh", "他说：“我用Python 3写程序。”"),
        ("ja", "これはペンです。"),
        ("ar", "قال: «مرحبا»، كيف حالك؟"),
    ],
)
def test_detokenising_undoes_tokenising(language, line):
    assert detokenise(tokens(line, language), language) == line


def test_casing_ignores_sentence_starts_and_learns_from_neighbours():
    lines = ["The new cat is in New York."] * 2 + [
        "The new dog saw NASA and a new iPod.",
        "New is the word.",
    ]
    cased = Tokeniser("en", TextSettings())(lines)
    casing = learn_casing(cased, folded(cased))
    assert casing.usual == {"york": "York", "nasa": "NASA", "ipod": "iPod"}
    assert casing.form("to", "new", "york") == "New"
    assert casing.form("to", "new", "things") == "new"


@pytest.mark.parametrize("language", ["en", "zh", "ar"])
def test_plain_lines_are_their_own_tokens(language):
    rng = random.Random(1)
    lines = pl.Series(
        "".join(rng.choices("abzAZéÉżŁİıßµяЯΣ -'_1", k=rng.randint(1, 6))) for _ in range(5000)
    )
    plain = lines.filter(lines.str.contains(PLAIN) & ~lines.str.ends_with(" "))
    found = folded(Tokeniser(language, TextSettings())(plain)).words()
    assert (
        len(plain) > 100
        and [" ".join(words) for words in found] == plain.str.to_lowercase().to_list()
    )
