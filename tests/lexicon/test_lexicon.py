import polars as pl
import pytest
from helpers import lexmt, write

from lexmt.arrays.sentences import encode
from lexmt.components.api.jobs import rank_words
from lexmt.components.ced.jobs import score_entries, select_lowest
from lexmt.components.matching.jobs import occurring
from lexmt.errors import InputError
from lexmt.io.source import Source
from lexmt.jobs.lexicon import usual_capitals
from lexmt.languages import parse_pair
from lexmt.lexicon.denoise import denoise, funnel, kept
from lexmt.lexicon.read import read_lexicons
from lexmt.text.tokenise import tokenisers

SENSES = """synset_id language lemma source sense_number
bn:2n EN Apple_(company) WIKI
bn:1n PL jabłuszko WIKIRED
bn:3n EN apple WN 2
bn:1n EN apple WN 1
bn:1n PL jabłko OMWN_PL
bn:1n PL jabłko WIKI
bn:1n PL antonówka WIKT
bn:1n DE Apfel WIKI
bn:3n PL jabłoń OMWN_PL
bn:2n PL Apple WIKI
bn:3n EN apple_tree WN 1
bn:3n PL drzewo_jabłkowe WNTR""".replace(" ", "\t").split("\n")


def clean(path, pair, trusted=False, **switches):
    languages = parse_pair(pair)
    return denoise(
        read_lexicons([Source(path, trusted=trusted)], languages),
        tokenisers(pair, {}),
        switches,
    )


def test_senses_pair_up_in_babelnets_order(tmp_path):
    sources, pair = [Source(write(tmp_path / "senses.tsv", SENSES))], parse_pair("en-pl")
    table = read_lexicons(sources, pair).sort("source", "rank")
    assert table.select("source", "target", "support").rows() == [
        ("Apple", "Apple", 1),
        ("apple", "jabłko", 2),
        ("apple", "antonówka", 1),
        ("apple", "jabłuszko", 1),
        ("apple", "jabłoń", 1),
        ("apple", "drzewo jabłkowe", 1),
        ("apple tree", "jabłoń", 1),
        ("apple tree", "drzewo jabłkowe", 1),
    ]
    assert len(read_lexicons(sources, pair, ["automatic", "redirection"])) == 5
    with pytest.raises(InputError, match="no entry for en-zh"):
        read_lexicons(sources, parse_pair("en-zh"))


def test_a_broken_sense_row_is_named(tmp_path):
    with pytest.raises(InputError, match="senses.tsv, line 3: expected synset_id"):
        clean(write(tmp_path / "senses.tsv", [*SENSES[:2], "bn:1n\tEN"]), "en-pl")


def test_cedict_keeps_translations_and_drops_remarks(tmp_path):
    lines = [
        "# CC-CEDICT",
        "蘋果 苹果 [ping2 guo3] /apple/CL:個|个[ge4]/",
        "跑 跑 [[pao3]] /to run; to flee (of gas (or liquid))/variant of 刨[pao2]/",
        "巴黎 巴黎 [Ba1 li2] /Paris, capital of France/",
    ]
    output = lexmt("lexicon", write(tmp_path / "cedict.u8", lines), "--pair", "en-zh")
    assert sorted(output.splitlines()) == ["Paris\t巴黎", "apple\t苹果", "flee\t跑", "run\t跑"]


VERDICTS = {
    "en-pl": {
        "ice cream\tlody": None,
        "Ice Cream\tLody": "duplicate",
        "cat\t猫": "east_asian",
        "C++\tjęzyk": "symbols",
        "e-mail\tpoczta": "symbols",
        "email\te-mail": "punctuation",
        "Bush\tbush": "identical",
        "one two three\tjeden": "length_ratio",
        "one two\tjeden": None,
    },
    "zh-en": {
        "蘋 果\tapple": None,
        "苹果\tapple": "duplicate",
        "无线\tWi-Fi": "symbols",
        "iPod\tplayer": "script",
        "一\tone of very many words": None,
    },
    "ru-de": {"кот\tKatze": None, "cat\tKatze": "script", "пёс\tHund!": "symbols"},
}


@pytest.mark.parametrize("pair", VERDICTS)
def test_the_rules_follow_the_scripts(pair, tmp_path):
    path = write(tmp_path / "words.tsv", VERDICTS[pair])
    table = clean(path, pair)
    assert sorted(table["dropped_by"].cast(pl.String).fill_null("")) == sorted(
        v or "" for v in VERDICTS[pair].values()
    )
    counts = funnel(table)
    assert counts["read"] * 2 == sum(counts.values())
    assert set(clean(path, pair, trusted=True)["dropped_by"]) == {None}
    assert "symbols" not in funnel(clean(path, pair, symbols=False))


def test_chinese_entries_are_simplified_and_segmented_again(tmp_path):
    table = kept(clean(write(tmp_path / "w", ["computer science\t計 算機科 學系統"]), "en-zh"))
    assert table.select("target", "target_words").rows() == [("计算机科学系统", "计算机科学 系统")]


def test_look_up_sees_what_denoising_drops(tmp_path):
    table = clean(write(tmp_path / "w", ["Obama\tObama", "Obama\tprezydent", "a b\tc"]), "en-pl")
    assert rank_words(table.lazy()).first_texts(["obama", "a b"]) == ["Obama", None]


def test_names_that_only_the_lexicon_has_keep_their_capitals(tmp_path):
    lines = ["a\tLondyn", "b c\tPłyn wiertniczy", "d\tpłyn", "e\tKot"]
    lexicon = clean(write(tmp_path / "w", lines), "en-pl").lazy()
    assert usual_capitals(lexicon, ["kot"]) == {"londyn": "Londyn"}


def test_a_lexicon_that_loses_everything_is_an_error(tmp_path):
    with pytest.raises(InputError, match="1 by identical.*trusted: true"):
        funnel(clean(write(tmp_path / "w", ["Obama\tObama"]), "en-pl"))


def test_a_term_occurs_only_as_a_run_of_whole_tokens():
    corpus = encode([["the", "big", "cat", "sat", "on", "the", "mat"], ["dog"]])
    terms = {
        "big cat": True,
        "ca": False,
        "the cat": False,
        "mat dog": False,
        "big cat sat on the mat": True,
    }
    assert occurring(pl.Series(list(terms)), corpus, 1).to_list() == list(terms.values())


def test_cross_entropy_prefers_the_corpus_domain():
    corpus = encode(line.split() for line in ["file menu", "open file"] * 3)
    terms = pl.DataFrame(
        dict.fromkeys(["source_words", "target_words"], ["wild boar", "file menu"])
    )
    scored = score_entries(terms, {"source": corpus, "target": corpus}, 1)
    for limit in ({"share": 0.5}, {"count": 1}, {"threshold": scored["score"].mean()}):
        assert select_lowest(scored, **limit)["source_words"].to_list() == ["file menu"]
