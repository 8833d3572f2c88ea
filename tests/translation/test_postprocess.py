import pytest
from texts import Corpus

from lexmt.arrays import store
from lexmt.text.case import capitalised_words
from lexmt.text.restoration import Restoration, with_lexicon
from lexmt.translation.postprocess import Restorer

POLISH = Corpus("en-pl", ["Oto Londyn i „kot”."], ["This is London and a cat."])


@pytest.mark.parametrize(
    ("line", "steps", "expected"),
    [
        (
            "See London. Now!",
            [(0, "zobacz"), (1, "londyn"), 2, (3, "teraz"), 4],
            "Zobacz Londyn. Teraz!",
        ),
        ("see McX", [(0, "zobacz"), 1], "zobacz McX"),
        ("zYx sleeps", [0, (1, "śpi")], "zYx śpi"),
        ("OPEN FILE", [(0, "otwórz"), (1, "plik")], "OTWÓRZ PLIK"),
        ("Use OpenGL", [(0, "użyj"), (1, "opengl")], "Użyj OpenGL"),
        ("<b>Open</b> it<br/>", [0, (1, "otwórz"), 2, (3, "to"), 4], "<b>Otwórz</b> to<br/>"),
        ("Do <b>it</b>.", [(0, "no"), 1, (2, "to"), 3, (4, "zrób .")], "No <b>to</b> zrób."),
        ("%s of %d", [2, (1, "z"), 0], "%s z %d"),
        ("{a} of %(b)s", [2, (1, "z"), 0], "%(b)s z {a}"),
        ("Done: %d%% x=1 f(y)", [(0, "gotowe"), *range(1, 9)], "Gotowe: %d%% x=1 f(y)"),
        ("on 21 of 356", [(0, "dnia"), 1, 3], "dnia 21, 356"),
        ('a "cat"', [(0, "to"), (1, "„"), (2, "kot"), 3], "to „kot”"),
        ("a (cat)", [(0, "to"), 3, (2, "kot"), 1], "to (kot)"),
        ("a cat", [(0, "to ("), (1, "kot")], "to kot"),
        ("a ([cat])", [(0, "to"), 1, 2, (3, "kot"), 5, 4], "to (kot)"),
        ("said, go.", [(0, "rzekł"), (1, ": „"), (2, "idź"), 3], "rzekł: „idź”."),
        ("said, go.", [(0, "rzekł"), (1, ":"), (2, "idź ”"), 3], "rzekł: „idź”."),
        ("a cat sat", [(0, "to"), (1, "kot ”"), (2, "siadł")], "to kot siadł"),
        ("a) cat", [0, 1, (2, "kot")], "a) kot"),
        ("", [], ""),
    ],
)
def test_case_spacing_and_protected_spans(line, steps, expected):
    assert POLISH.translate(line, steps) == expected


def test_turkish_capitals():
    turkish = Corpus("en-tr")
    assert turkish.translate("Permissions", permissions="izinleri") == "İzinleri"
    assert turkish.translate("DELETE ALL", delete="hepsini", all="sil") == "HEPSİNİ SİL"
    assert Corpus("tr-en").translate("Işık API", ışık="light", apı="api") == "Light API"


def test_case_is_learnt_in_context():
    german = ["beim Lesen der Datei", "wir lesen den Server", "Der Server will lesen."] * 10
    english = ["on reading the file", "we read the server", "The server wants to read."] * 10
    corpus = Corpus("en-de", german, english)
    words = {"on": "beim", "we": "wir", "read": "lesen", "the": "den", "server": "server"}
    assert corpus.translate("on read a server", a="der", **words) == "beim Lesen der Server"
    assert corpus.translate("We read the server.", **words) == "Wir lesen den Server."


def test_a_corpus_without_capitals_gets_none():
    corpus = Corpus("es-hch", ["ne pe."] * 30, ["Yo soy."] * 30)
    assert corpus.translate("Yo voy.", yo="ne", voy="ye") == "ne ye."


def test_the_corpus_spaces_a_sign_that_the_source_has_too_but_not_inside_code():
    french = Corpus("en-fr", ["%s\u00a0: erreur\u00a0: rien"] * 5)
    assert french.translate("%s: error: %s:%d", error="erreur") == "%s\u00a0: erreur\u00a0: %s:%d"


def test_a_lexicon_gives_the_case_of_new_words_and_all_is_saved(tmp_path):
    usual = {"paryż": "Paryż", "ipod": "iPod", "kot": "Kot"}
    store.save(with_lexicon(POLISH.restoration, usual), tmp_path)
    restore = Restorer(POLISH.sides, store.load(Restoration, tmp_path))
    hypothesis = POLISH.hypothesis("see some words", see="oto", some="paryż", words="ipod kot")
    assert restore([hypothesis]) == ["oto Paryż iPod kot"]


def test_a_capital_that_starts_a_sentence_says_nothing_of_its_word():
    text = POLISH.sides.source(["The cat is in New York. Dogs like NASA."])
    assert capitalised_words(text) == ["nasa", "new", "york"]
