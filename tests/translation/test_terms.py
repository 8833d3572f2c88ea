import pytest
from texts import Corpus

from lexmt.text.tokenise import fold
from lexmt.translation.hypothesis import COPY, TERM, Hypothesis, Segment
from lexmt.translation.terms import Terms


def bound(line, glossary, pair="en-de"):
    """The line with its terms bound, and all else copied."""
    corpus = Corpus(pair)
    text, positions, choices = Terms(glossary.items(), corpus.sides.source).bind(
        corpus.sides.source([line])
    )
    tokens, terms = next(text.words()), dict(zip((positions - 1).tolist(), choices, strict=True))
    segments = [
        Segment(at, at + 1, terms[at][:1], TERM)
        if at in terms
        else Segment(at, at + 1, [fold(t)], COPY)
        for at, t in enumerate(tokens)
    ]
    return corpus.restore([Hypothesis(line, tokens, segments, [])])[0]


GLOSSARY = {
    "sidebar": "Seitenleiste",
    "file entry": "Eintrag",
    "settings": "Optionen",
    "mail": "Post",
    "close": "schließen",
    "IT": "EDV",
    "URL": "Adresse",
    "C++": "Cpp",
}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Hide the sidebars", "Hide the Seitenleiste"),
        ("two file entries.", "two Eintrag."),
        ("Show the side&bar", "Show the &Seitenleiste"),
        ("_Close (sidebar)", "S_chließen (Seitenleiste)"),
        ("the sidebar's sidebar-style", "the Seitenleiste's Seitenleiste-style"),
        ("**sidebar/mail**", "**Seitenleiste/Post**"),
        ("set the setting by e-mail", "set the setting by e-mail"),
        ("it is IT with URLs in C++.", "it is EDV with Adresse in Cpp."),
        ("see /usr/mail", "see /usr/mail"),
    ],
)
def test_terms_match_in_any_inflection_and_whatever_is_around_them(line, expected):
    assert bound(line, GLOSSARY) == expected


def test_the_exact_form_beats_the_lemma():
    assert bound("a window, two windows", {"window": "F", "windows": "W"}) == "a F, two W"


def test_turkish_terms_have_turkish_capitals():
    assert bound("IŞIK ve İzin", {"ışık": "light", "izin": "leave"}, "tr-en") == "Light ve leave"
    assert bound("Permission", {"permission": "izin"}, "en-tr") == "İzin"
