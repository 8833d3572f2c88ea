import pytest

from lexmt.errors import InputError
from lexmt.io.source import Source
from lexmt.languages import parse_pair
from lexmt.lexicon.read import read_lexicons

ENTRIES = [("cat", "kot"), ("ice cream", "lody"), ("turtle", "żółw")]


def read(tmp_path, content, pair="en-pl", name="words.txt", **settings):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return (
        read_lexicons([Source(path, **settings)], parse_pair(pair))
        .select("source", "target")
        .rows()
    )


def table(pattern):
    return "".join(pattern.format(en=en, pl=pl) + "\n" for en, pl in ENTRIES)


@pytest.mark.parametrize(
    "content",
    [
        table("{en}\t{pl}"),
        table("{en}\t{pl}\r").encode("utf-8-sig"),
        table("{en}\t{pl}\r").encode("utf-16"),
        table("{en},{pl}"),
        table("{en}; {pl};;"),
        table("{en} | {pl}"),
        table('"{en}","{pl}"'),
        table('"{en}"\t"{pl}"'),
        table(" {en} \t {pl}\u00a0\n\t\n"),
        table("{en}\t{pl}\t0.5"),
        "sep=;\n" + table("{en};{pl}"),
        "# a comment\n" + table("{en}\t{pl}") + "dog\t\n",
        "My glossary\n\n" + table("{en}\t{pl}"),
        "EN\tPL\n" + table("{en}\t{pl}"),
        "Source,Target\n" + table("{en},{pl}"),
        "Polski;Angielski;Uwagi\n" + table("{pl};{en}").replace("cat", "cat;a note"),
        "Polish;English\n" + table("{pl};{en}"),
        "Term (en-US),Term (pl-PL)\n" + table("{en},{pl}"),
        "Glossary, 2024;;;\nExported;today;;\n;;;\nid;German;pl_PL;English (UK)\n"
        + table('7;"a;\nb";{pl};{en}'),
    ],
)
def test_a_list_as_people_save_it(content, tmp_path):
    assert read(tmp_path, content) == ENTRIES


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        (table("{pl}\t{en}"), {"languages": ["pl", "en"]}),
        (table("x\t{pl}\t{en}"), {"languages": ["de", "pl", "en"]}),
        (table("x\t{pl}\t{en}"), {"columns": [3, 2]}),
        ("Note,Ours,Theirs\n" + table("x,{en},{pl}"), {"columns": ["ours", "Theirs"]}),
        (table("{en}={pl}"), {"separator": "="}),
        (table("{en};{pl}").encode("cp1250"), {"encoding": "cp1250"}),
    ],
)
def test_settings_settle_what_is_ambiguous(content, settings, tmp_path):
    assert read(tmp_path, content, **settings) == ENTRIES


def test_words_stay_words(tmp_path):
    words = ["null", "N/A", "NA", "nan", "None", "007", '"open', 'a "b" c', "it", "no"]
    assert read(tmp_path, "".join(f"{word}\tx\n" for word in words)) == [
        (word, "x") for word in words
    ]
    assert read(tmp_path, "it to\nno nie\n") == [("it", "to"), ("no", "nie")]


@pytest.mark.parametrize(
    ("content", "pair", "message"),
    [
        ("cat\tkot\ndog\nfox\tlis\n", "en-pl", "line 2: expected two columns"),
        (table("{en}\t{pl}\tnote"), "en-pl", "line 1: there are 3 columns.*`columns`"),
        ("en,pl\ncat,kot\ndog,pies\nfox,lis, lisica\n", "en-pl", "line 4: 3 cells"),
        ('cat,kot\n"dog,pies\nfox,lis\n', "en-pl", "line 2: a quoted cell is not closed"),
        (table("{en};{pl}").encode("cp1250"), "en-pl", "line 3: byte 0xbf is not UTF-8"),
        ("English\tGerman\ncat\tKatze\n", "en-pl", "line 1: the header names de and en"),
        ("猫\tcat\n狗\tdog\n", "en-zh", r"swapped.*languages: \[zh, en\]"),
        ("cat,kot\rdog,pies\rfox,lis\r", "en-pl", "line 1: its lines end in CR alone"),
        ("a,b\rc,d; e\rf,g\r", "en-pl", "line 1: its lines end in CR alone"),
        ("English,Status\ncat,approved\n", "en-pl", "line 1: the header has no column for pl"),
        ("kot\nlody\nczerwone wino\n", "en-pl", "line 1: expected two columns"),
        ("", "en-pl", "no entry for en-pl"),
        ("en\tpl\n", "en-pl", "no entry for en-pl"),
    ],
)
def test_what_is_wrong_is_named(content, pair, message, tmp_path):
    with pytest.raises(InputError, match=f"words.txt.*{message}"):
        read(tmp_path, content, pair)
