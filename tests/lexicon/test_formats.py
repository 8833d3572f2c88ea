import gzip
import json
import zipfile

import openpyxl
import pytest
from helpers import data, lexmt, write

from lexmt.errors import InputError
from lexmt.io.source import Source
from lexmt.languages import parse_pair
from lexmt.lexicon.read import read_lexicons


def entries(*paths, pair="en-pl", **settings):
    table = read_lexicons([Source(path, **settings) for path in paths], parse_pair(pair))
    return table.sort("source", "rank", "target").select("source", "target").rows()


def label(code, value):
    return {"language": code, "value": value}


LEMON = "<http://www.lemon-model.net/lemon#"
# Each has "ice cream" as "lody" and then "sorbet", among things that must be passed over.
FILES = {
    "a.tbx": """<martif><text><body><termEntry><langSet xml:lang="EN-us"><tig><term>ice
        cream</term></tig></langSet><langSet xml:lang="pl"><tig><term>sorbet</term></tig>
        <ntig><termGrp><term>lody</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>
        </termGrp></ntig><tig><term>lód</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts
        </termNote></tig></langSet></termEntry></body></text></martif>""",
    "eng-pol.tei": """<TEI xmlns="http://www.tei-c.org/ns/1.0"><entry><form><orth>ice cream</orth></form>
        <sense><cit type="trans"><quote>lody</quote></cit><sense><cit type="trans"><quote>sorbet</quote></cit>
        <cit type="example"><quote>I eat</quote><cit type="trans"><quote>jem</quote></cit></cit>
        </sense></sense></entry></TEI>""",
    "lmf.xml": """<!DOCTYPE LexicalResource SYSTEM "absent.dtd"><LexicalResource><Lexicon language="en">
        <LexicalEntry><Lemma writtenForm="ice cream"/><Sense synset="e1"/><Sense synset="e2"/><Sense synset="e3"/>
        </LexicalEntry><Synset id="e1" ili="i1"/><Synset id="e2" ili="in"/><Synset id="e3" ili=""/></Lexicon>
        <Lexicon language="pl"><LexicalEntry><Lemma writtenForm="sorbet"/><Sense synset="e2"/></LexicalEntry>
        <LexicalEntry><Lemma writtenForm="lody"/><Sense synset="p1"/></LexicalEntry>
        <LexicalEntry><Lemma writtenForm="kot"/><Sense synset="p2"/></LexicalEntry>
        <Synset id="p1" ili="i1"/><Synset id="p2" ili="in"/></Lexicon></LexicalResource>""",
    "omw.tab": """# Test\tpol\turl\tlicence\n00000001-s\teng:lemma\tice_cream\n00000001-a\tlemma\tlody
00000001-a\tpol:lemma\tsorbet\n00000001-a\tpol:lemma:root\tlod\n00000001-a\tpol:def\t0\tdeser""",
    "wikidata.json": "[\n{},\n{}\n]".format(
        json.dumps(
            {
                "id": "Q1",
                "labels": {"mul": label("mul", "ice cream"), "pl": label("pl", "lody")},
                "aliases": {"pl": [label("pl", "sorbet")]},
            }
        ),
        json.dumps({"id": "Q2", "labels": {"en": label("en", "cat")}, "aliases": []}),
    ),
    "kaikki.jsonl": "\n".join(
        map(
            json.dumps,
            [
                {
                    "word": "ice cream",
                    "lang_code": "en",
                    "translations": [{"code": "pl", "word": "lody"}, {"code": "pl"}],
                    "senses": [{"translations": [{"lang_code": "de", "word": "Eis"}]}],
                },
                {
                    "word": "sorbet",
                    "lang_code": "pl",
                    "senses": [{"glosses": ["ice cream (cold); a dessert made of fruit"]}],
                },
                {
                    "word": "lodów",
                    "lang_code": "pl",
                    "senses": [{"glosses": ["genitive of lody"], "form_of": []}],
                },
            ],
        )
    ),
    "export.nt": f"""<http://babelnet.org/rdf/sorbet_PL/s00000001n> {LEMON}reference> <http://babelnet.org/rdf/s00000001n> .
<http://babelnet.org/rdf/x_n_PL> {LEMON}sense> <http://babelnet.org/rdf/x_PL/s00000001n> .
<http://babelnet.org/rdf/ice_cream_%28food%29_EN/s00000001n> {LEMON}reference> <http://babelnet.org/rdf/s00000001n> .
<http://babelnet.org/rdf/x_n_PL> <http://www.w3.org/2000/01/rdf-schema#label> "l\\u006Fdy"@pl .""",
}


@pytest.mark.parametrize("packed", ["", ".gz", ".zip"])
@pytest.mark.parametrize("name", FILES)
def test_each_format_is_recognised_and_read_both_ways(name, packed, tmp_path):
    path, content = (
        tmp_path / f"{name}{packed}",
        FILES[name].replace("\n", "\r\n").encode("utf-8-sig"),
    )
    if packed == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(name, content)
    else:
        path.write_bytes(gzip.compress(content) if packed else content)
    assert entries(path) == [("ice cream", "lody"), ("ice cream", "sorbet")]
    assert entries(path, pair="pl-en") == [("lody", "ice cream"), ("sorbet", "ice cream")]
    with pytest.raises(InputError, match="no entry for en-fi"):
        entries(path, pair="en-fi")


@pytest.mark.parametrize("name", FILES)
def test_a_broken_file_is_named_with_a_line(name, tmp_path):
    with pytest.raises(InputError, match=rf"{name}, line \d+"):
        entries(write(tmp_path / name, [FILES[name], "<broken"]))


def test_xml_loads_nothing_from_outside(tmp_path):
    secret = write(tmp_path / "secret", ["private"])
    text = f'<!DOCTYPE martif [<!ENTITY x SYSTEM "{secret.as_uri()}">]>' + FILES["a.tbx"].replace(
        "lody", "&x;"
    )
    with pytest.raises(InputError, match="not valid XML") as error:
        entries(write(tmp_path / "a.tbx", [text]))
    assert "private" not in str(error.value)


def test_dictd_articles_give_translations_but_not_examples(tmp_path):
    article = 'desert /ˈdezət/\nI.  <N>  pustynia\nII.  <V> 1.  [form] porzucać (sb - kogoś), opuszczać\n 2.\n "a desert"  - x\n'
    (tmp_path / "freedict-eng-pol.dict.dz").write_bytes(gzip.compress(f"info\n{article}".encode()))
    size = (
        "B"
        + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[
            len(article.encode()) - 64
        ]
    )
    index = write(
        tmp_path / "freedict-eng-pol.index", ["00databaseinfo\tA\tF", f"desert\tF\t{size}"]
    )
    assert entries(index) == [("desert", word) for word in ("pustynia", "porzucać", "opuszczać")]


def test_a_workbook_gives_what_the_clean_list_gives(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Our terms"],
        [],
        ["No.", "Polish", "English"],
        [1, "lody", "ice\ncream"],
        [],
        [2, "siedem", 7],
    ):
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(tmp_path / "terms.xlsx")
    assert entries(tmp_path / "terms.xlsx") == [("7", "siedem"), ("ice cream", "lody")]
    book["Empty"].append(["cat", "kot"])
    book.save(tmp_path / "terms.xlsx")
    with pytest.raises(InputError, match="`sheet`.*Sheet, Empty"):
        entries(tmp_path / "terms.xlsx")
    assert entries(tmp_path / "terms.xlsx", sheet="Empty") == [("cat", "kot")]


def test_merged_files_remember_their_origins(tmp_path):
    files = (
        write(tmp_path / "a.tbx", [FILES["a.tbx"]]),
        write(tmp_path / "b.csv", ["ice cream,sorbet"]),
    )
    output = lexmt("lexicon", *files, "--pair", "en-pl", "--origins")
    assert output == "ice cream\tsorbet\ta.tbx,b.csv\nice cream\tlody\ta.tbx\n"


def test_wordnets_rank_by_sense_number():
    found = entries(data("lexicons/wordnet-3.0"), data("lexicons/omw/pol/wn-data-pol.tab.gz"))
    assert next(target for source, target in found if source == "dog") in ("pies", "pies domowy")


@pytest.mark.parametrize(
    ("name", "pair", "entry"),
    [
        ("lexicons/freedict/freedict-eng-pol.dict.dz", "en-pl", ("derrick", "dźwig")),
        ("lexicons/freedict/freedict-pol-eng.index", "en-pl", ("Kaunas", "Kowno")),
        ("lexicons/freedict/freedict-eng-ara.index.gz", "en-ar", ("Baize", "الجوخ")),
        ("lexicons/freedict/eng-pol.letter-q.xml", "en-pl", ("question mark", "znak zapytania")),
        ("lexicons/freedict/pol-gle.tei", "pl-ga", ("Afryka", "An Afraic")),
        (
            "lexicons/wikidata-names/wd_arabic.normalized.aligned.tokens.gz",
            "en-ar",
            ("antun", "أنطون"),
        ),
        ("samples/wikidata_Q571.json", "en-pl", ("book", "książka")),
        ("samples/wiktextract_en.jsonl", "en-pl", ("falcon", "sokół")),
        ("samples/wn_lmf_example.xml", "en-sv", ("paternal grandfather", "farfar")),
        ("samples/bn_lemon_plane.ttl", "en-fr", ("plane", "avion")),
    ],
)
def test_real_files(name, pair, entry):
    assert entry in entries(data(name), pair=pair)
