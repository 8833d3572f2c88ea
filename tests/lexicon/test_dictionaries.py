"""What termbases and dictionaries say beside their entries."""

import json

import pytest
from helpers import data, write

from lexmt.errors import InputError
from lexmt.io.source import Source
from lexmt.languages import parse_pair
from lexmt.lexicon.denoise import denoise, kept
from lexmt.lexicon.read import read_lexicons, read_terms
from lexmt.text.tokenise import tokenisers


def entries(*paths, pair="en-pl", **settings):
    table = read_lexicons([Source(path, **settings) for path in paths], parse_pair(pair))
    return table.sort("source", "rank").select("source", "target").rows()


def termbase(folder, *concepts):
    rows = (f"<termEntry>{concept}</termEntry>" for concept in concepts)
    return write(
        folder / "a.tbx", ["<martif xmlns:min='m'><text><body>", *rows, "</body></text></martif>"]
    )


def terms(language, *texts, notes=()):
    notes = notes or [""] * len(texts)
    groups = (
        f"<tig><term>{text}</term>{note}</tig>" for text, note in zip(texts, notes, strict=True)
    )
    return f"<langSet xml:lang='{language}'>{''.join(groups)}</langSet>"


@pytest.mark.parametrize(
    ("note", "values"),
    [
        (
            "<termNote type='administrativeStatus'>{}</termNote>",
            ["forbidden", "admitted", "preferred"],
        ),
        (
            "<termNote type='usageStatus'>{}</termNote>",
            ["Not recommended", "allowed", "Recommended"],
        ),
        (
            "<termNote type='normativeAuthorization'>{}</termNote>",
            ["supersededTerm", "admittedTerm", "preferredTerm"],
        ),
        (
            "<termNoteGrp><termNote type='administrativeStatus'>{}Term-admn-sts</termNote><note>x</note></termNoteGrp>",
            ["deprecated", "admitted", "preferred"],
        ),
        (
            "<min:administrativeStatus>{}</min:administrativeStatus>",
            ["obsolete", "admitted", "preferred"],
        ),
        (
            "<descripGrp><descrip type='Status'>{}</descrip></descripGrp>",
            ["Verboten", "Erlaubt", "Bevorzugt"],
        ),
    ],
)
def test_a_terms_status_counts_in_a_termbase_and_in_a_table(note, values, tmp_path):
    words = ["teczka", "folder", "katalog"]
    path = termbase(
        tmp_path,
        terms("en", "directory") + terms("pl", *words, notes=list(map(note.format, values))),
    )
    rows = [
        f"directory,{word},{value},forbidden" for word, value in zip(words, values, strict=True)
    ]
    table = write(tmp_path / "a.csv", ["English,Polish,Term status,Status (fr)", *rows])
    other = write(tmp_path / "b.tsv", ["directory\tteczka", "file\tplik"])
    for file in (path, table):
        assert entries(file) == [("directory", "katalog"), ("directory", "folder")]
        assert read_terms([Source(file)], parse_pair("en-pl")) == [("directory", "katalog")]
        assert entries(file, other) == [*entries(file), ("file", "plik")]


@pytest.mark.parametrize(
    "lines",
    [
        ["en,pl,Status", "Green Garden,,Do not translate"],
        ["en,pl,DNT", "Green Garden,Zielony Ogród,x"],
        ["en,pl,Translatable", "Green Garden,,No"],
        ["source,target,flags", 'Green Garden,,"terminology, read-only"'],
        None,
    ],
)
def test_a_term_that_is_not_translated_stays_and_is_no_noise(lines, tmp_path):
    concept = "<descrip type='Translation needed'>No</descrip>" + terms("en", "Green Garden")
    path = write(tmp_path / "a.csv", lines) if lines else termbase(tmp_path, concept)
    for pair in ("en-pl", "pl-en"):
        found = kept(
            denoise(read_lexicons([Source(path)], parse_pair(pair)), tokenisers(pair, {}), {})
        )
        expected = "Zielony Ogród" if pair == "pl-en" and "DNT" in str(lines) else "Green Garden"
        assert found.select("source", "target").rows() == [(expected, expected)]


def test_each_language_may_have_a_status_column_of_its_own(tmp_path):
    rows = ["en,Status,pl,Status,fr,Status", "a,preferred,x,admitted,y,preferred"]
    rows += ["a,preferred,y,preferred,x,forbidden", "a,,z,forbidden,z,"]
    assert entries(write(tmp_path / "a.csv", rows)) == [("a", "y"), ("a", "x")]


def test_an_unknown_status_is_named(tmp_path, caplog):
    assert entries(write(tmp_path / "a.csv", ["en,pl,status", "cat,kot,", "dog,pies,B2"]))[1] == (
        "dog",
        "pies",
    )
    assert "a.csv, line 3: the status 'B2' is unknown" in caplog.text


def test_a_cell_may_hold_several_terms(tmp_path):
    rows = [
        "a; b\tx;y",
        "c\tx / y",
        "d\tx | y;",
        "on / off\tx / y",
        "e\tx (1; 2)",
        "f\tx&amp;y",
        "g\t;",
    ]
    several = [(source, target) for source in "abcd" for target in "xy"]
    whole = [tuple(row.split("\t")) for row in sorted(rows[3:])]
    assert entries(write(tmp_path / "a.tsv", rows)) == several + whole


def test_a_termbase_gives_the_pairs_region(tmp_path):
    screen = terms("en-US", "screen") + terms("pt-PT", "ecrã") + terms("pt-BR", "tela")
    path = termbase(tmp_path, screen, terms("en", "mouse") + terms("pt", "rato"))
    assert entries(path, pair="en-pt_BR") == [("mouse", "rato"), ("screen", "tela")]
    assert entries(path, pair="en-pt_PT") == [("mouse", "rato"), ("screen", "ecrã")]


def wiktionary(folder, *items):
    return write(folder / "a.jsonl", map(json.dumps, items))


def test_only_the_english_editions_glosses_are_english(tmp_path):
    table = {
        "word": "Tisch",
        "lang_code": "de",
        "translations": [{"lang_code": "en", "word": "table"}],
    }
    stool = {"word": "Hocker", "lang_code": "de", "senses": [{"glosses": ["gloss"]}]}
    for marks, count in [
        ({"lang": "Deutsch"}, 1),
        ({"pos_title": "Nom"}, 1),
        ({"lang": "German"}, 2),
    ]:
        found = entries(wiktionary(tmp_path, table | marks, stool), pair="en-de")
        assert found == [("gloss", "Hocker"), ("table", "Tisch")][-count:]


@pytest.mark.parametrize(
    ("language", "code", "words", "expected"),
    [
        ("ru", "ru", ["соба\u0301ка", "ёж", "мо\u0301й"], ["собака", "ёж", "мой"]),
        ("uk", "uk", ["со\u0301кі\u0301л", "ї\u0301жа"], ["сокіл", "їжа"]),
        ("mk", "mk", ["ќе", "сѐ"], ["ќе", "сѐ"]),
        ("hr", "sh", ["ку\u030fћа", "kȕća"], ["kuća"]),
        ("sr", "sh", ["ку\u030fћа", "kȕća"], ["кућа"]),
        ("la", "la", ["falcō"], ["falco"]),
        ("he", "he", ["הֵבִיא"], ["הביא"]),
        ("no", "nb", ["idé"], ["idé"]),
    ],
)
def test_wiktionarys_words_are_spelt_as_in_text(language, code, words, expected, tmp_path):
    entry = {
        "word": "a",
        "lang_code": "en",
        "translations": [{"code": code, "word": w} for w in words],
    }
    assert entries(wiktionary(tmp_path, entry), pair=f"en-{language}") == [
        ("a", w) for w in expected
    ]


def test_tei_in_each_of_freedicts_styles(tmp_path):
    senses = {
        "dog": "<def>pies, psisko (pot.)</def><def>zwierzę domowe z rodziny psowatych</def>",
        "cat": "<cit><quote type='trans'>kot</quote></cit><sense><def>a pet</def></sense>",
        "fox": "<def xml:lang='en'>an animal</def>",
    }
    body = [
        f"<entry><form><orth>{k}</orth></form><sense>{v}</sense></entry>" for k, v in senses.items()
    ]
    include = "<include xmlns='http://www.w3.org/2001/XInclude' href='b.xml'/>"
    path = write(
        tmp_path / "eng-pol.tei", [f"<TEI>{include}<text><body>", *body, "</body></text></TEI>"]
    )
    assert entries(path) == [("cat", "kot"), ("dog", "pies"), ("dog", "psisko")]
    write(path, ["<TEI><text><body>", *body, include, "</body></text></TEI>"])
    with pytest.raises(InputError, match="line 5: it takes entries from b.xml by XInclude"):
        entries(path)


def form(language, text, name="form"):
    return f"<{name} lang='{language}'><text>{text}</text></{name}>"


def test_lift_gives_headwords_with_their_glosses(tmp_path):
    def entry(word, sense, more="", attributes=""):
        return f"<entry {attributes}><lexical-unit>{form('ee-fonipa', 'x')}{form('ee', word)}</lexical-unit>{more}<sense>{sense}</sense></entry>"

    gloss, definition = form("en", "x", "gloss"), f"<definition>{form('en', 'a pet')}</definition>"
    example = f"<example>{form('ee', 'x')}<translation>{form('en', 'x')}</translation></example>"
    dog = (
        form("en", "<span>d</span>og", "gloss")
        + form("fr", "chien", "gloss")
        + definition
        + example
    )
    lines = [
        "<lift version='0.13'>",
        entry(
            "avu\u0301",
            f"{dog}<reversal>{form('en', 'hound')}</reversal>",
            f"<etymology>{gloss}</etymology>",
        ),
        entry(
            "d",
            f"<subsense>{form('en', 'go.out; to leave', 'gloss')}</subsense>",
            f"<citation>{form('ee', 'do')}</citation>",
        ),
        entry("dadi", definition),
        entry("me", form("en", "1SG", "gloss")),
        entry("-wo", gloss),
        entry("wo", gloss, "<trait name='morph-type' value='suffix'/>"),
        entry("old", gloss, attributes="dateDeleted='2020-01-01'"),
        "</lift>",
    ]
    path = write(tmp_path / "a.lift", lines)
    expected = [
        ("avú", "dog"),
        ("avú", "hound"),
        ("dadi", "a pet"),
        ("do", "go out"),
        ("do", "leave"),
    ]
    assert (
        entries(path, pair="ee-en")
        == entries(path, pair="aja-en", languages=["ee", "en"])
        == expected
    )
    assert entries(path, pair="en-fr") == [("dog", "chien"), ("hound", "chien")]


def test_a_real_glossary():
    found = entries(data("cases/glossary.xlsx"), pair="en-de")
    assert [row for row in found if row[0] in ("file", "folder", "shortcut")] == [
        ("file", "Datei"),
        ("folder", "Ordner"),
        ("shortcut", "Kurzbefehl"),
        ("shortcut", "Tastenkürzel"),
    ]
