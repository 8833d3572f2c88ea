import functools
import hashlib
import io
import json
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from babel.messages import mofile, pofile
from helpers import data, lexmt, lines_of, logged, toy_pairs, write

from lexmt.arrays import store
from lexmt.corpus import holdout, remote
from lexmt.corpus.locate import locate
from lexmt.corpus.read import Parallel
from lexmt.corpus.sources import read_corpus
from lexmt.engines.builtin.lm.model import LanguageModel
from lexmt.errors import InputError
from lexmt.languages import parse_pair

ENGLISH, POLISH = ['"Run" & hide', "A turtle"], ["Uciekaj", "Żółw"]
PO = r"""msgid ""
msgstr "Language: pl\nContent-Type: text/plain; charset=UTF-8\n"

msgctxt "menu"
msgid "\"Run\" "
"&\nhide"
msgstr "Uciekaj"

#, fuzzy
msgid "Guess"
msgstr "Zgadnij"

msgid "Untranslated"
msgstr ""

msgid "A turtle"
msgstr "Żółw"

#~ msgid "Old"
#~ msgstr "Stary"
"""
TMX = """<tmx><body><tu><tuv lang="EN-GB"><seg><bpt>&lt;b></bpt>"Run"<ept>x</ept> &amp; <hi>hide</hi></seg></tuv>
<tuv lang="pl"><seg>Uciekaj</seg></tuv></tu><tu><tuv xml:lang="en"><seg>Alone</seg></tuv></tu>
<tu><tuv xml:lang="pl-PL"><seg>Żółw</seg></tuv><tuv xml:lang="en"><seg>A\nturtle</seg></tuv></tu></body></tmx>"""
WMT = """<dataset><doc testsuite="x"><src lang="en"><seg id="1">a</seg></src><ref lang="pl"><seg id="1">b</seg></ref></doc>
<doc><src lang="en"><p><seg id="1">"Run" &amp; hide</seg><seg id="2">A turtle</seg></p></src><hyp lang="pl"><seg id="1">x</seg></hyp>
<ref lang="pl"><p><seg id="2">Żółw</seg><seg id="1">Uciekaj</seg></p></ref></doc></dataset>"""


def compiled():
    stream = io.BytesIO()
    mofile.write_mo(stream, pofile.read_po(io.StringIO(PO)))
    return stream.getvalue()


def opus():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, lines in {
            "README": [],
            "C.en-pl.en": ENGLISH,
            "C.en-pl.pl": POLISH,
            "C.en-pl.ids": [],
        }.items():
            archive.writestr(name, "\n".join(lines))
    return stream.getvalue()


FILES = {
    "a.tsv": 'en\tpl\n"Run" & hide\tUciekaj\nA turtle\tŻółw\n'.encode(),
    "excel.txt": 'English\tPolish\r\n"""Run"" & hide"\tUciekaj\r\nA turtle\tŻółw\r\n'.encode(
        "utf-16"
    ),
    "quoted.tsv": '"en"\t"pl"\n"""Run"" & hide"\t"Uciekaj"\n"A turtle"\t"Żółw"\n'.encode(),
    "a.csv": 'pl;en\nUciekaj;"""Run"" & hide"\nŻółw;A turtle\n'.encode(),
    "a.po": PO.encode("utf-8-sig"),
    "latin2.po": PO.replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"),
    "a.mo": compiled(),
    "a.tmx": TMX.encode("utf-16"),
    "wmt.xml": WMT.encode(),
    "en-pl.txt.zip": opus(),
}


def read(spec, folder, pair="en-pl"):
    return read_corpus(locate(spec, parse_pair(pair), folder), parse_pair(pair))


@pytest.mark.parametrize("name", FILES)
def test_each_format_is_read_both_ways(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    for pair, sides in (("en-pl", (ENGLISH, POLISH)), ("pl-en", (POLISH, ENGLISH))):
        found = read(name, tmp_path, pair)
        assert sorted(zip(found.source, *found.references, strict=True)) == sorted(
            zip(*sides, strict=True)
        )
    with pytest.raises(InputError, match=name):
        read(name, tmp_path, "en-fi")


def test_a_sentences_own_quotes_stay(tmp_path):
    write(tmp_path / "a.tsv", ['"Hello."\t"Cześć."', 'He said "no".\tOdmówił.'])
    assert read("a.tsv", tmp_path).source == ['"Hello."', 'He said "no".']


SOURCE = '<srcset srclang="Chinese"><DOC docid=a><seg id=1>一</seg></DOC><doc docid="b"><seg id="1">二</seg></doc></srcset>'
REFERENCES = """<refset trglang="English"><doc docid="b" sysid="r1"><SEG id=1> two &
  more </SEG></doc><doc docid="a" sysid="r1"><p><seg id="1">one &amp; all</seg></p></doc>
<doc docid="a" sysid="r2"><seg id="1">1st</seg></doc><doc docid="b" sysid="r2"><seg id="1">2nd</seg></doc></refset>"""


def test_sgml_has_several_references_and_works_in_reverse(tmp_path):
    write(tmp_path / "src.sgm", [SOURCE])
    write(tmp_path / "ref.sgm", [REFERENCES])
    forward = {"source": "src.sgm", "target": "ref.sgm"}
    assert read(forward, tmp_path, "zh-en") == (
        ["一", "二"],
        [["one & all", "two & more"], ["1st", "2nd"]],
    )
    reverse = {"source": "ref.sgm", "target": "src.sgm", "reference": 2}
    assert read(reverse, tmp_path, "en-zh") == (["2nd", "1st"], [["二", "一"]])
    with pytest.raises(InputError, match="src.sgm: it says that its language is zh, not en"):
        read(forward, tmp_path, "en-zh")
    write(
        tmp_path / "ref.sgm", [REFERENCES.replace('docid="b" sysid="r2"', 'docid="c" sysid="r2"')]
    )
    with pytest.raises(InputError, match="ref.sgm: segment 1 of the document b"):
        read(forward, tmp_path, "zh-en")


def test_swapped_sides_and_half_corpora_are_caught(tmp_path):
    write(tmp_path / "c.en", ["你好"])
    write(tmp_path / "c.zh", ["Hello"])
    with pytest.raises(InputError, match="c.en and .*c.zh: by their scripts"):
        read("c", tmp_path, "en-zh")
    with pytest.raises(InputError, match="holds one language"):
        read("c.en", tmp_path, "en-zh")


def test_an_address_is_fetched_and_checked(tmp_path, monkeypatch):
    (tmp_path / "a.tmx").write_bytes(FILES["a.tmx"])
    monkeypatch.chdir(tmp_path)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        spec = {
            "url": f"http://127.0.0.1:{server.server_port}/a.tmx",
            "sha256": hashlib.sha256(FILES["a.tmx"]).hexdigest(),
        }
        assert read(spec, tmp_path).source == ENGLISH
        with pytest.raises(InputError, match="does not match"):
            read(spec | {"sha256": "0" * 64}, tmp_path)
        server.shutdown()


def test_sacrebleus_sets_are_used_by_name_in_either_direction(tmp_path, monkeypatch):
    dataset = remote.DATASETS["wmt20"]
    monkeypatch.setattr(dataset, "langpairs", {"en-pl": []})
    monkeypatch.setattr(dataset, "get_source_file", lambda _: write(tmp_path / "src", ENGLISH))
    monkeypatch.setattr(dataset, "get_reference_files", lambda _: [write(tmp_path / "ref", POLISH)])
    assert read({"sacrebleu": "wmt20"}, tmp_path) == (ENGLISH, [POLISH])
    assert read({"sacrebleu": "wmt20"}, tmp_path, "pl-en") == (POLISH, [ENGLISH])
    with pytest.raises(InputError, match="Did you mean 'wmt20'"):
        read({"sacrebleu": "WMT-20"}, tmp_path)


def test_overlap_ignores_case_and_spacing():
    sides = np.stack([holdout.fingerprints(lines) for lines in (["A  cat", "a dog", ""], "123")])
    held = Parallel(["a cat ", ""], [["4", "5"]])
    assert holdout.overlapping(sides, [held]).tolist() == [True, False, False]


def test_one_file_is_enough_for_an_experiment(tmp_path):
    pairs = toy_pairs(300, 1)
    write(tmp_path / "all.tsv", map("\t".join, pairs))
    write(tmp_path / "more.txt", ["Żyrafa widzi kot."])
    pair = {
        "train": "all.tsv",
        "dev": {"draw": 20},
        "test": {"draw": 30},
        "monolingual": "more.txt",
    }
    lexmt(
        "run",
        write(
            tmp_path / "config.yaml",
            [json.dumps({"pairs": {"en-pl": pair}, "tuning": {"iterations": 1}})],
        ),
    )
    results = tmp_path / "results"
    (corpus,) = results.glob("work/en-pl/hold_out/*/corpus/target.0.txt")
    folders = ("sets/en-pl/dev", "sets/en-pl/test.test", corpus.parent)
    dev, test, train = (set(lines_of(results / folder / "source.txt")) for folder in folders)
    assert (len(dev), len(test)) == (20, 30) and len(dev | test | train) == 50 + len(train) == len(
        dict(pairs)
    )
    removed = sum(source in dev | test for source, _ in pairs)
    assert any(f"{removed} training pairs removed" in log for log in logged(results, "hold_out"))
    assert "żyrafa" in store.load(LanguageModel, results / "en-pl/baseline/system/lm").vocabulary


@pytest.mark.parametrize(
    ("spec", "pair", "lines"),
    [
        ("all.en-ar.tmx.zip", "en-ar", 3071),
        ("tmx_level2.tmx", "en-be", 3),
        ({"source": "test-src.fr.sgm", "target": "test-ref.en.sgm"}, "fr-en", 85),
    ],
)
def test_real_files(spec, pair, lines):
    assert len(read(spec, data("samples"), pair).source) == lines
