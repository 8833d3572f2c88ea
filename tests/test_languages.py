import json

import pytest
from helpers import write

from lexmt import languages
from lexmt.io.source import Source
from lexmt.languages import parse_pair
from lexmt.lexicon.babelnet.codes import code_of
from lexmt.lexicon.babelnet.senses import from_answers
from lexmt.lexicon.read import read_lexicons
from lexmt.text.lemmas import lemma_table
from lexmt.text.wordlists import word_frequencies


@pytest.mark.parametrize(
    ("wanted", "offered", "nearest"),
    [
        ("zh_Hant", "zh-CN zh zh-HK zh-TW", "zh-TW"),
        ("zh", "zh_TW zh_CN zh-yue zh-Hans", "zh_CN zh-Hans"),
        ("zh_TW", "zh-CHS zh-CHT", "zh-CHT"),
        ("pt_BR", "pt pt-PT PT-br", "PT-br"),
        ("pt", "pt_BR pt_PT pt", "pt pt_PT"),
        ("es_MX", "es es-419", "es-419"),
        ("de", "de_CH de_DE.UTF-8 deu gsw", "de_DE.UTF-8 deu"),
        ("sr", "sr@latin sr@ijekavian sr", "sr"),
        ("sr_Latn", "sr sr@latin hr", "sr@latin"),
        ("ca", "ca@valencia ca es", "ca"),
        ("th", "th-fonipa th-Zxxx-x-audio th-Latn", "th-Latn"),
        ("nb", "nn da no", "no"),
        ("hr", "sr bs", ""),
        ("en", "English? - x", ""),
    ],
)
def test_the_closest_tag_of_the_same_language_wins(wanted, offered, nearest):
    assert languages.closest(wanted, offered.split()) == nearest.split()


def targets(path, pair, *leave_out):
    return sorted(read_lexicons([Source(path)], parse_pair(pair), leave_out)["target"])


@pytest.mark.parametrize(
    "header",
    [
        "en,pt-PT,pt-BR",
        "English,Portuguese (Portugal),Portuguese (Brazil)",
        "English,European Portuguese,Brazilian Portuguese",
        "Term (en-US),Term (pt),Term (pt-BR)",
    ],
)
def test_a_tables_column_is_that_of_the_pairs_region(header, tmp_path):
    path = write(tmp_path / "a.csv", [header, "screen,ecrã,tela"])
    assert (targets(path, "en-pt_BR"), targets(path, "en-pt_PT")) == (["tela"], ["ecrã"])


CODES = {"gsw": "ALS", "sq": "SQ", "nb": "NO", "nn": "NN", "tl": "TL", "fil": "TL", "yue": "ZH_YUE"}
CODES |= {
    "zh_Hant": "ZH",
    "nan": "ZH_MIN_NAN",
    "sh": "SH",
    "sr": "SR",
    "hr": "HR",
    "vro": "FIU_VRO",
}
CODES |= {"pnb": "PNB", "tw": "TW", "ak": "AK", "pol": "PL"}


@pytest.mark.parametrize("language", CODES)
def test_babelnet_is_read_and_asked_under_its_own_codes(language, tmp_path):
    code, pair, every = CODES[language], f"en-{language}", {"EN", *CODES.values()}
    dump = write(
        tmp_path / "a.tsv", [f"bn:1n\t{one}\t{one.replace('_', '')}\tWIKI" for one in every]
    )
    senses = (f"<http://babelnet.org/rdf/{one.replace('_', '')}_{one}/s1n>" for one in every)
    rdf = write(tmp_path / "a.nt", [f"{sense} <a:b> <a:c> ." for sense in senses])
    assert targets(dump, pair) == targets(rdf, pair) == [code.replace("_", "")]
    assert code_of(language) == code
    assert from_answers({"a": [["bn:1n", "b", "WIKI"]]}, parse_pair(pair))["side"].to_list() == [
        0,
        1,
    ]


def test_babelnets_automatic_sources_are_those_of_its_own_package(tmp_path):
    manual = ["IWN", "OMWN", "OMWN_FR", "OMWN_ZH", "WONEF"]
    automatic = ["SLOWNET", "OMWN_CWN", "OMWN_HR", "OMWN_BG", "OMWN_KO", "OMWN_NN", "OMWN_JA"]
    rows = [
        f"bn:1n\t{code}\t{name.replace('_', '-')}\t{name}"
        for name in manual + automatic
        for code in ("PL", "HU")
    ]
    dump = write(tmp_path / "a.tsv", ["bn:1n\tEN\thouse\tWN", *rows])
    assert targets(dump, "en-pl", "automatic") == [name.replace("_", "-") for name in manual]
    assert "OMWN" not in targets(dump, "en-hu", "automatic")


def test_wikidata_is_read_under_its_own_codes(tmp_path):
    wanted = {"gsw": "als", "sq": "sq", "no": "nb", "sr_Latn": "sr-el", "sr": "sr-ec", "pt": "pt"}
    wanted |= {"pt_BR": "pt-br", "zh": "zh-cn", "zh_Hant": "zh-tw", "lzh": "zh-classical"}
    labels = {code: {"value": code} for code in ("en", *wanted.values())}
    dump = write(tmp_path / "a.json", [json.dumps({"id": "Q1", "labels": labels})])
    for language, code in wanted.items():
        assert targets(dump, f"en-{language}") == [code]


def test_word_lists_are_found_under_their_own_codes():
    for language, word in {"hr": "kuća", "sr": "кућа", "no": "hus", "tl": "bahay"}.items():
        assert word_frequencies(language, "small")[word] > 1e-5
    assert (
        not word_frequencies("zh_Hant") and not word_frequencies("gsw") and not lemma_table("gsw")
    )
    assert lemma_table("fil") == lemma_table("tl") != {}
    assert lemma_table("no")["husene"] == "hus"
