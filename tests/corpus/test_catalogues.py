import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import catalogue, data, msgfmt, write

from lexmt.corpus.locate import locate
from lexmt.corpus.sources import read_corpus
from lexmt.errors import InputError
from lexmt.languages import parse_pair


def pairs(spec, folder, pair="en-de"):
    found = read_corpus(locate(spec, parse_pair(pair), folder), parse_pair(pair))
    return list(zip(found.source, found.references[0], strict=True))


OPEN = 'msgid "Open"\nmsgstr "Öffnen"\n'


@pytest.mark.parametrize(
    ("body", "charset"),
    [
        (f'#, fuzzy\n#~| msgid "a"\n#~ msgid "b"\n#~ msgstr "c"\n\n{OPEN}', "UTF-8"),
        (f'{OPEN}\n#~ msgid "b"\n#~ msgstr "c"\n# the end', "UTF-8"),
        (f'#remark\n#:a.c:1\n{OPEN}#,fuzzy\n#| msgid "a"\nmsgid "b"\nmsgstr "c"', "UTF-8"),
        ('msgid"Op" "en" msgstr "Öff" \n  "nen" # a remark', "UTF-8"),
        ('domain "x"\nmsgid "\\x4f\\160en\\a"\nmsgstr "\\303\\226ff\\\nnen"', "UTF-8"),
        ('msgid "Open\u2028"\nmsgstr "\x0cÖffnen\x85"', "UTF-8"),
        (f"# Jörg\n{OPEN}", "ISO-8859-1"),
        (f"# J\udcf6rg\n{OPEN}", "UTF-8"),
        (OPEN.replace("\n", "\r\n"), "CP1252"),
    ],
)
def test_what_msgfmt_accepts_is_read_as_it_reads_it(body, charset, tmp_path):
    text = catalogue("de", body).replace("UTF-8", charset)
    text = text.replace(
        '"Language', '"Last-Translator: Jörg\\n"\n"PO-Revision-Date: soon\\n"\n"Language'
    )
    (tmp_path / "a.po").write_bytes(text.encode(charset, "surrogateescape"))
    assert pairs("a.po", tmp_path) == [("Open", "Öffnen")]
    msgfmt(tmp_path / "a.po", "-o", tmp_path / "a.mo")
    assert pairs("a.mo", tmp_path) == [("Open", "Öffnen")]


def test_a_backslash_inside_a_character_and_a_no_break_space_are_text(tmp_path):
    text = catalogue("ja", 'msgid "Table"\nmsgstr "表"').replace("UTF-8", "SHIFT_JIS")
    (tmp_path / "ja.po").write_bytes(text.encode("shift_jis"))
    assert pairs("ja.po", tmp_path, "en-ja") == [("Table", "表")]
    write(tmp_path / "fr.po", [catalogue("fr", 'msgid "A\\tname:\\n"\nmsgstr "Un  nom\u00a0:\\n"')])
    assert pairs("fr.po", tmp_path, "en-fr") == [("A name:", "Un nom\u00a0:")]


@pytest.mark.parametrize("language", ["sr@latin", "sr_RS.UTF-8", "Serbian", "", "LANGUAGE"])
def test_a_headers_language_in_any_form(language, tmp_path):
    write(tmp_path / "a.po", [catalogue(language, OPEN)])
    assert (
        pairs("a.po", tmp_path, "en-sr")
        == pairs("a.po", tmp_path, "en-sr_Latn")
        == [("Open", "Öffnen")]
    )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('msgid "Open\nmsgstr "a"', "line 7: .*whole string"),
        (f'{OPEN}msgstr "again"', "line 9: .*`msgstr` is out of place"),
        (f'{OPEN}msgid "Close"', "line 9: .*no `msgstr`"),
        (f"<<<<<<< HEAD\n{OPEN}", "line 7: .*<<< HEAD"),
        ('msgid "Open"\nmsgstr "\udcd6ffnen"', "line 8: .*0xd6 is not UTF-8"),
    ],
)
def test_a_broken_catalogue_is_named_with_its_line(body, message, tmp_path):
    (tmp_path / "a.po").write_bytes(catalogue("de", body).encode("utf-8", "surrogateescape"))
    with pytest.raises(InputError, match=f"a.po, {message}"):
        pairs("a.po", tmp_path)
    shutil.copy(tmp_path / "a.po", tmp_path / "a.mo")
    with pytest.raises(InputError, match="a.mo: not a valid MO file"):
        pairs("a.mo", tmp_path)


@pytest.mark.parametrize(
    ("language", "formula", "forms", "expected"),
    [
        ("ar", "", ["zero", "one", "two", "%d few", "%d many", "%d other"], ["one", "%d few"]),
        ("de", "nplurals=2; plural=n==1;", ["%d many", "one"], ["one", "%d many"]),
        ("fr", "nplurals=2; plural=(n > 1);", ["one", "%d many", "extra"], ["one", "%d many"]),
        ("fr", "nplurals=INTEGER; plural=EXPRESSION;", ["one", "%d many"], ["one", "%d many"]),
        ("lt", "", ["%d one", "%d few", "%d many"], [None, "%d few"]),
        ("vi", "nplurals=1; plural=0;", ["%d any"], [None, "%d any"]),
    ],
)
def test_plural_forms_are_paired_by_the_formula(language, formula, forms, expected, tmp_path):
    body = 'msgid "One file"\nmsgid_plural "%d files"\n'
    body += "".join(f'msgstr[{n}] "{text}"\n' for n, text in enumerate(forms))
    write(tmp_path / "a.po", [catalogue(language, body, formula)])
    wanted = [row for row in zip(("One file", "%d files"), expected, strict=True) if row[1]]
    units = (
        f"<trans-unit id='1[{n}]'><source>{'%d files' if n or len(forms) == 1 else 'One file'}</source><target>{text}</target></trans-unit>"
        for n, text in enumerate(forms)
    )
    header = f"<trans-unit restype='x-gettext-domain-header'><source>Plural-Forms: {formula}</source></trans-unit>"
    write(
        tmp_path / "a.xlf",
        [
            f"<xliff><file>{header}<group restype='x-gettext-plurals'>",
            *units,
            "</group></file></xliff>",
        ],
    )
    for name in ("a.po", "a.xlf"):
        assert sorted(pairs(name, tmp_path, f"en-{language}")) == sorted(wanted)


XLIFF_1 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">
<file source-language="en-US" target-language="de-DE"><body><group>
<trans-unit id="1"><source>First<x id="1" ctype="lb"/>the <g id="2">re</g>st<ph id="3">&lt;/b></ph></source>
<target>Erst<x id="1" ctype="lb"/>der <bpt id="2">[</bpt>Rest</target><alt-trans><target>x</target></alt-trans></trans-unit>
<trans-unit id="2"><source>Open. Close.</source><seg-source><mrk mtype="seg" mid="1">Open.</mrk>
<mrk mtype="seg" mid="2">Close.</mrk></seg-source><target><mrk mtype="seg" mid="1">Öffnen.</mrk></target></trans-unit>
<trans-unit id="3"><source>a</source><target state="needs-review-translation">b</target></trans-unit>
<trans-unit id="4"><source>a</source></trans-unit></group>
<group translate="no"><trans-unit id="5"><source>a</source><target>a</target></trans-unit></group></body></file>
<file source-language="en" target-language="fr"><body><trans-unit id="1"><source>a</source><target>c</target></trans-unit>
</body></file></xliff>"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en" trgLang="de"><file id="f">
<unit id="1"><segment><source>First<ph id="1" subType="xlf:lb"/>the <pc id="2">re</pc>st</source>
<target>Erst<cp hex="000B"/>der <sc id="2"/>Rest</target></segment><ignorable><source>-</source><target>-</target></ignorable>
<segment state="final"><source>Open.</source><target>Öffnen.</target></segment>
<segment state="initial"><source>a</source><target>b</target></segment></unit></file></xliff>"""


@pytest.mark.parametrize(("name", "text"), [("a.xlf", XLIFF_1), ("a.xml", XLIFF_2)])
def test_xliff_gives_its_finished_units(name, text, tmp_path):
    write(tmp_path / name, [text])
    expected = [("First the rest", "Erst der Rest"), ("Open.", "Öffnen.")]
    assert pairs(name, tmp_path) == expected
    assert pairs(name, tmp_path, "de-en") == [row[::-1] for row in expected]
    with pytest.raises(InputError, match=f"{name}: it translates en.* into .*not fit en-fi"):
        pairs(name, tmp_path, "en-fi")


def tmx(*units):
    rows = (
        "".join(f"<tuv xml:lang='{k}'><seg>{v}</seg></tuv>" for k, v in unit.items())
        for unit in units
    )
    return ["<tmx><body>", *(f"<tu>{row}</tu>" for row in rows), "</body></tmx>"]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("<ph type='lb'>x</ph>", "one two"),
        ("<ph>&lt;BR/></ph>", "one two"),
        ("<ut>\\par</ut>", "one two"),
        ("<ph x='1'/>", "one two"),
        ("<ept>&lt;/p></ept><bpt>&lt;p></bpt>", "one two"),
        ("<bpt>&lt;b></bpt>", "onetwo"),
        (" <ph>&lt;img alt='<sub>map</sub>'></ph> ", "one two"),
    ],
)
def test_a_break_in_tmx_is_a_space(code, text, tmp_path):
    write(tmp_path / "a.tmx", tmx({"en": f"one{code}two", "de": "x"}))
    assert pairs("a.tmx", tmp_path) == [(text, "x")]


def test_tmx_gives_the_closest_variety(tmp_path):
    both = {"en": "software", "zh-CN": "软件", "zh-TW": "軟體"}
    write(tmp_path / "a.tmx", tmx({"en": "open", "zh-CN": "打开"}, both))
    assert pairs("a.tmx", tmp_path, "en-zh_Hant") == [("software", "軟體")]
    assert pairs("a.tmx", tmp_path, "en-zh") == [("open", "打开"), ("software", "软件")]


@pytest.fixture
def tree(tmp_path):
    """Each file translates `a` into its own name."""
    headers = {
        "po/de.po": "de",
        "po/fr.po": "de",
        "po/pt.po": "pt",
        "po/pt_BR.po": "pt",
        "po/de_CH.po": "",
    }
    headers |= {
        "de/LC_MESSAGES/b.po": "fr",
        "de/new.po": "",
        "c.po": "de_DE",
        "app-fr.po": "",
        ".git/de.po": "de",
    }
    for name, language in headers.items():
        write(tmp_path / "tm" / name, [catalogue(language, f'msgid "a"\nmsgstr "{name}"')])
    files = {
        "po/de.mo": ["compiled"],
        "po/it.po": ["broken"],
        "po/app.pot": [catalogue("", 'msgid "a"\nmsgstr ""')],
        "README.txt": ["Read me"],
        "de.tmx": tmx({"en": "a", "de": "de.tmx"}),
        "other.tmx": tmx({"en": "a", "fi": "other.tmx"}),
        "d.tsv": ["en\tde", "a\td.tsv"],
        "e.en-fi.tsv": ["a\te.en-fi.tsv"],
        "f.en": ["a"],
        "f.de": ["f.de"],
        "g.en": ["a"],
        "results/scores.tsv": ["a\tb"],
        "results/.lexmt/lock": [],
    }
    for name, lines in files.items():
        write(tmp_path / "tm" / name, lines)
    return tmp_path


@pytest.mark.parametrize(
    ("spec", "pair", "names"),
    [
        ("tm", "en-de", "c.po d.tsv de.tmx de/LC_MESSAGES/b.po de/new.po f.de po/de.po"),
        ("tm", "en-fr", "app-fr.po po/fr.po"),
        ("tm/po", "en-pt_BR", "po/pt_BR.po"),
        ("tm/po", "en-pt_PT", "po/pt.po"),
        ("tm/po/*.po", "en-de_CH", "po/de_CH.po"),
        ("tm/**/*.po", "de-en", "c.po de/LC_MESSAGES/b.po de/new.po po/de.po"),
        ("t*/f", "en-de", "f.de"),
    ],
)
def test_a_folder_or_a_glob_gives_just_the_pairs_language(tree, spec, pair, names):
    found = pairs(spec, tree, pair)
    assert sorted(row[pair.startswith("en")] for row in found) == names.split()


def test_all_that_is_wrong_in_a_folder_is_named(tree):
    with pytest.raises(InputError, match="no file matches"):
        pairs("tm/*.xlf", tree)
    with pytest.raises(InputError, match="no corpus for en-ja among its 8 files"):
        pairs("tm/po", tree, "en-ja")
    write(tree / "tm/c.po", [catalogue("", OPEN)])
    write(tree / "tm/de.tmx", ["<tmx>"])
    write(tree / "tm/f.de", ["one", "two"])
    with pytest.raises(InputError, match=r"c.po: neither.*\n.*de.tmx, line \d.*\n.*f.de has 2"):
        pairs("tm", tree)


def test_real_catalogues():
    assert len(pairs("catalogues/memory", data("cases"))) > 6000
    from_po = pairs("catalogues/memory/desktop/de/geany.po", data("cases"))
    assert pairs("geany.de.xlf", data("cases")) == from_po


def test_installed_catalogues_give_what_gettext_finds_in_them(tmp_path):
    paths = sorted(Path("/usr/share/locale").glob("[a-z][a-z]/LC_MESSAGES/gettext-runtime.mo"))
    if not paths or not shutil.which("msgunfmt"):
        pytest.skip("it needs gettext and its catalogues")
    for path in paths:
        subprocess.run(["msgunfmt", path, "-o", tmp_path / "a.po"], check=True, capture_output=True)
        code = path.parts[-3]
        found = pairs({"path": "a.po", "languages": ["en", code]}, tmp_path, f"en-{code}")
        assert pairs(str(path), tmp_path, f"en-{code}") == found
