import re

import polib
import pytest
from helpers import catalogue, lexmt, msgfmt, released_system, write
from lxml import etree

import lexmt as package
from lexmt.languages import Pair
from lexmt.system.filling import fill, fill_file


class Capitals:
    """It translates into capitals, directives and all, and then adds its `ending`."""

    def __init__(self, target="pl", ending=""):
        self.pair, self._ending = Pair("en", target), ending

    def translate(self, lines, memory=True):
        return [line.upper() + self._ending for line in lines]


def filled(path, content, system=None):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return fill(system or Capitals(), path, path.read_bytes()).content


BODY = """\
#  A remark.
#: a.c:1
msgid   "Done"
msgstr  "Goto"
        "we"

#, fuzzy
msgid "Guess"
msgstr "Chyba"

#. For translators.
{}#| msgid "Shut"
msgctxt "menu"
msgid "Say \\"no\\"\\n"
"twice\\n"
msgstr {}

#, {}c-format
msgid "One file"
msgid_plural "%d files"
msgstr[0] "Plik"
msgstr[1] {}

#, fuzzy
#~| msgid "a"
#~ msgid "b"
#~ msgstr ""
"""
POLISH = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"
EMPTY = catalogue("pl", BODY.format("", '""', "", '""'), POLISH)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_only_the_empty_entries_of_a_po_file_change(end, tmp_path):
    texts = '""\n"SAY \\"NO\\"\\n"\n"TWICE\\n"', '"%d FILES"\nmsgstr[2] "%d FILES"'
    expected = catalogue("pl", BODY.format("#, fuzzy\n", texts[0], "fuzzy, ", texts[1]), POLISH)
    for text in (EMPTY, f"\ufeff{EMPTY}", expected):
        assert (
            filled(tmp_path / "a.po", text.replace("\n", end))
            == expected.replace("\n", end).encode()
        )


def checked(path, content, system=None):
    path.write_bytes(filled(path, content, system))
    msgfmt("--check", "--use-fuzzy", "-o", path.with_suffix(".mo"), path)
    return polib.pofile(path)


FILES = '#, c-format\nmsgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'
TEMPLATE = catalogue("", "", "nplurals=INTEGER; plural=EXPRESSION;").replace("UTF-8", "CHARSET")


@pytest.mark.parametrize(
    "header", [TEMPLATE, "", 'msgid ""\nmsgstr "Project-Id-Version: a\\nLanguage: "\n\n']
)
@pytest.mark.parametrize(
    ("language", "forms"),
    [("pl", "1nn"), ("ar", "n1nnnn"), ("ru", "nnn"), ("zh_Hant", "n"), ("fr", "1n"), ("hch", "1n")],
)
def test_a_template_gets_the_languages_plural_forms(header, language, forms, tmp_path):
    found = checked(tmp_path / "a.pot", header + FILES, Capitals(language))
    assert list(found[0].msgstr_plural.values()) == [
        {"1": "ONE FILE", "n": "%d FILES"}[n] for n in forms
    ]
    assert found.metadata["Language"] == language and found.encoding == "UTF-8"


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("c", "a %-10.*s b %'lld c %<PRIu64> is 100%% of %m"),
        ("c", "\na %2$s b %1$zu\n"),
        ("python", "a %(user-name)s b %(n).2f"),
        ("python-brace", "a {name} b {0:>{width}} {{c}}"),
        ("sh", "a $name b ${other}"),
        ("qt", "a %1 b %L2"),
        ("java", "it''s {0,number}"),
        ("scheme", "a ~a b ~s"),
    ],
)
@pytest.mark.parametrize("ending", ["", " 5% {$~'"])
def test_directives_survive_any_translator(kind, text, ending, tmp_path):
    body = f'#, {kind}-format\nmsgid "{polib.escape(text)}"\nmsgstr ""\n'
    (entry,) = checked(tmp_path / "a.po", catalogue("pl", body, POLISH), Capitals(ending=ending))
    assert entry.msgstr if ending else text != entry.msgstr and text.upper() == entry.msgstr.upper()


def test_a_legacy_charset_stays_unless_it_lacks_a_letter(tmp_path):
    text = catalogue("pl", 'msgid "a"\nmsgstr "ó"\n\nmsgid "b"\nmsgstr ""\n', POLISH)
    for ending, charset in (("ó", "ISO-8859-1"), ("ż", "UTF-8")):
        found = checked(
            tmp_path / "a.po",
            text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
            Capitals(ending=ending),
        )
        assert found.encoding == charset and [one.msgstr for one in found] == ["ó", f"B{ending}"]


REVIEW = 'state="needs-review-translation"'
XLIFF_1 = [
    """<?xml version='1.0' encoding='UTF-16'?>\r\n<!-- <source> --><xliff xmlns="urn:oasis:names:tc:xliff:document:1.2"\r\n version="1.2"><file source-language="en" """,
    ("", ' target-language="pl"'),
    """><body><trans-unit id="1"><source>Done</source><target><![CDATA[<Gotowe>]]> &quot;</target></trans-unit>
<trans-unit id="2" """,
    ("approved='yes'", 'approved="no"'),
    """>\r\n  <source>a &lt; <g id="1">b <x id="2" equiv-text="a>b"/></g> <ph id="3">%s</ph></source>""",
    (
        "",
        f"""\r\n  <target {REVIEW}>A &lt; <g id="1">B <x id="2" equiv-text="a>b"/></g> <ph id="3">%s</ph></target>""",
    ),
    """<note>n</note></trans-unit><trans-unit id="3"><source>copy</source>""",
    (
        '<target state="new" xml:lang="pl">copy</target>',
        f'<target {REVIEW} xml:lang="pl">COPY</target>',
    ),
    """</trans-unit><trans-unit id="4"><source>OK</source><target state="new">Dobrze</target></trans-unit>
<trans-unit id="5" translate="no"><source>name</source></trans-unit>
<trans-unit id="6"><source>a</source><seg-source><mrk mtype="seg" mid="1">a</mrk></seg-source>""",
    (
        '<target><mrk mtype="seg" mid="1"/></target>',
        f'<target {REVIEW}><mrk mtype="seg" mid="1">A</mrk></target>',
    ),
    """</trans-unit><group restype="x-gettext-plurals"><trans-unit id="7[0]"><source>file</source>""",
    ("<target />", f"<target {REVIEW}>FILE</target>"),
    """</trans-unit><trans-unit id="7[1]"><source>files</source>""",
    (
        "",
        f"""<target {REVIEW}>FILES</target></trans-unit><trans-unit id="7[2]" approved="no"><source>files</source><target {REVIEW}>FILES</target>""",
    ),
    "</trans-unit></group></body></file></xliff>",
]
XLIFF_2 = [
    """<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en-GB\"""",
    ("", ' trgLang="pl"'),
    """><x:file id="f"><x:unit id="1"><x:segment""",
    ("", ' state="initial" subState="lexmt:needs-review"'),
    """><x:source>a <x:pc id="1">b</x:pc><x:ph id="2"/></x:source>""",
    ("", '<x:target>A <x:pc id="1">B</x:pc><x:ph id="2"/></x:target>'),
    """</x:segment><x:segment><x:source>c</x:source><x:target>c</x:target></x:segment></x:unit></x:file></x:xliff>""",
]


@pytest.mark.parametrize(("pieces", "encoding"), [(XLIFF_1, "utf-16"), (XLIFF_2, "utf-8-sig")])
def test_only_the_empty_units_of_an_xliff_file_change(pieces, encoding, tmp_path):
    before, after = ("".join(p if isinstance(p, str) else p[n] for p in pieces) for n in (0, 1))
    for text in (before, after):
        found = filled(tmp_path / "a.xlf", text.encode(encoding))
        assert found.decode(encoding) == after and found == after.encode(encoding)
    with pytest.raises(package.InputError, match="into pl, but the system is en-de"):
        filled(tmp_path / "a.xlf", found, Capitals("de"))


def test_no_ones_translation_is_ever_replaced(tmp_path):
    new, out = write(tmp_path / "new.po", [EMPTY]), tmp_path / "pl.po"
    for ending in ("", "!"):
        fill_file(Capitals(ending=ending), new, out)
    reviewed = out.read_text("utf-8").replace("FILES", "pliki")
    out.write_text(reviewed + '\nmsgid "more"\nmsgstr ""\n', "utf-8")
    out.chmod(0o640)
    (link := tmp_path / "link.po").symlink_to(out)
    for _ in range(2):
        with pytest.raises(package.InputError, match="pl.po exists already"):
            fill_file(Capitals(), new, out)
        fill_file(Capitals(), out, link)
    assert out.read_text("utf-8") == reviewed + '\n#, fuzzy\nmsgid "more"\nmsgstr "MORE"\n'
    assert link.is_symlink() and out.stat().st_mode & 0o777 == 0o640

    class Interrupted(Capitals):
        def translate(self, lines, memory=True):
            write(new, [reviewed])
            return super().translate(lines)

    with pytest.raises(package.InputError, match="was changed while"):
        fill_file(Interrupted(), new, new)
    with pytest.raises(package.InputError, match="into pl, but the system is en-de"):
        fill_file(Capitals("de"), new, new)
    assert new.read_text("utf-8") == reviewed + "\n" and len(list(tmp_path.iterdir())) == 3


def test_the_command_fills_a_catalogue_with_a_system_of_format_1(tmp_path):
    system = released_system("en-pl.mwe-dynamic", tmp_path)
    text = catalogue("pl", f'msgid "Anna opens the book."\nmsgstr ""\n\n{FILES}')
    write(tmp_path / "pl.po", [lexmt("translate", system, write(tmp_path / "new", [text]))])
    msgfmt("--check", "--use-fuzzy", "-o", tmp_path / "a.mo", tmp_path / "pl.po")
    loaded = package.load(system)
    assert [polib.pofile(tmp_path / "pl.po")[0].msgstr] == loaded.translate(
        ["Anna opens the book."]
    )
    assert "standard input is a catalogue" in lexmt("translate", system, stdin=text, fails=True)
    source = '<source>Anna <g id="1">opens</g> the <x id="2"/> book.</source>'
    path = write(
        tmp_path / "a.xlf", [f"<xliff><file><trans-unit>{source}</trans-unit></file></xliff>"]
    )
    assert loaded.fill(path, path).entries == 1
    target = etree.tostring(etree.parse(path).find(".//target"), encoding="unicode")
    assert re.search(r'>Anna <g id="1">otw\w+</g> .*<x id="2"/>', target)
