import pytest
from helpers import data
from texts import Corpus

from lexmt.io.files import read_lines
from lexmt.text import arabic
from lexmt.text.tokenise import tokenisers

SOURCE, TARGET = tokenisers("ar-en", {}).source, tokenisers("en-ar", {}).target
CORPUS = Corpus("en-ar")


def detokenise(words):
    return CORPUS.translate("x", [(0, " ".join(words))])


def tokens(line, tokeniser=TARGET):
    return " ".join(next(tokeniser([line]).words()))


@pytest.mark.parametrize(
    ("word", "segmented"),
    [
        ("وبمدرستهم", "و+ ب+ مدرسة +هم"),
        ("للحكومة", "ل+ الحكومة"),
        ("للغة", "ل+ اللغة"),
        ("وسيكتب", "و+ س+ يكتب"),
        ("عليها", "على +ها"),
        ("مستواه", "مستوى +ه"),
        ("لهم", "ل+ +هم"),
        ("الكتاب", "الكتاب"),
        ("وزير", "وزير"),
        ("كان", "كان"),
    ],
)
def test_clitics_are_split_and_joined(word, segmented):
    assert tokens(word) == segmented
    assert detokenise(segmented.split()) == word


def test_the_source_is_normalised_and_the_target_keeps_its_spelling():
    assert tokens("إِلَى أمـــر", SOURCE) == "الي امر"
    assert tokens("إِلَى أمـــر") == "إلى أمر"


@pytest.mark.parametrize("line", ["و+ بكتاب +هم للحكومة .", "و+_بكتاب_+هم للحكومة ."])
def test_segmented_text_is_taken_as_it_is(line):
    assert tokens(line) == "و+ بكتاب +هم للحكومة ."
    assert arabic.rejoined(line) == "وبكتابهم للحكومة ."


def test_no_mark_is_left_by_a_clitic_without_a_host():
    assert detokenise(["+ها", "C", "+", "،", "و+"]) == "ها C +، و"
    assert tokens("وكتاب", tokenisers("en-ar", {"split_clitics": False}).target) == "وكتاب"


def test_real_text_comes_back():
    lines = list(read_lines(data("corpora/en-ar/dev.ar")))
    for line, words in zip(lines, TARGET(lines).words(), strict=True):
        assert arabic.WORD.findall(detokenise(words)) == arabic.WORD.findall(TARGET.normalise(line))
