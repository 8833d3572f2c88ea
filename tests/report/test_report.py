import csv
import json
import re
import shutil
import subprocess
import sys

import polars as pl
import pytest
import yaml
from helpers import (
    NOUNS,
    RARE,
    lexmt,
    lines_of,
    read_scores,
    toy_experiment,
    toy_pairs,
    write,
    write_corpus,
)
from playwright.sync_api import expect

from lexmt.report.dropped import shown_entries, write_dropped
from lexmt.report.provenance import provenance
from lexmt.report.tables import as_markdown, as_tsv, table_of
from lexmt.text.offsets import character_spans

HOSTILE = [
    "</script><script>alert(1)</script>",
    r"\input{x} $5 & 10%",
    "=1+1",
    '"><img src=x onerror=alert(1)>',
]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    strategies = ["ced", "api", "mwe-dynamic"]
    config = toy_experiment(folder, strategies=strategies, tuning={"runs": 2, "iterations": 1})
    odd = [(line, line) for line in HOSTILE] + [
        ("😀 The fox sees the fox.", "😀 Ten lis widzi ten lis.")
    ]
    write_corpus(folder / "test", toy_pairs(40, 3, NOUNS | RARE) + odd)
    write(
        folder / "words.tsv", [*lines_of(folder / "words.tsv"), *(f"{x}\ty" for x in HOSTILE[:3])]
    )
    write(folder / "list.txt", ["old dog", "big cat"])
    settings = json.loads(config.read_bytes())
    settings["pairs"]["en-pl"]["expressions"] = "list.txt"
    lexmt("run", write(config, [json.dumps(settings)]))
    return folder / "results"


@pytest.mark.parametrize("width", [1200, 375])
def test_the_page_starts_with_the_answer(results, opened, width):
    row = read_scores(results)["en-pl", "api", "test"]
    with opened(results / "report.html", width) as page:
        advice, findings = page.locator(".answers dd").all_inner_texts()
        assert advice == "Ship api." and "All of the gain of api is the lexicon's." in findings
        assert f"raises it significantly to {float(row['term_match']):.1%}" in findings
        assert f"Of {row['oov_tokens']} OOVs, api translates {row['oov_translated']}," in findings
        assert "cross-entropy difference" in page.inner_text(".strategies")
        for figure in (f"+{row['gain_low']} to +{row['gain_high']}", row["chrf"], row["ter"]):
            box = page.locator(".gains .up").get_by_text(figure).first.bounding_box()
            assert box["width"] and box["x"] + box["width"] <= width
        assert findings.startswith(
            f"api is best, with +{row['gain']} BLEU (95% interval +{row['gain_low']} to "
        )
        assert row["bleu_signature"] in page.text_content("#scores")
        for picture in (".interval i", ".histogram u", "polyline", "#training .bar", ".examples q"):
            assert page.locator(picture).count()


def test_sentences_are_sorted_searched_and_marked(results, opened):
    def gains():
        labels = page.locator("article small").all_inner_texts()
        scores = [float(label.split()[-1]) for label in labels if "·" in label]
        return [round(b - a, 1) for a, b in zip(scores[::2], scores[1::2], strict=True)]

    with opened(results / "report.html") as page:
        assert gains() == sorted(gains(), reverse=True) and gains()[0] > 0
        assert set(page.locator("article .entry.right").all_inner_texts()) <= set(RARE.values())
        assert (
            page.locator("article .entry.right").count() and page.locator("article .term").count()
        )
        page.select_option("[name=order]", label="Most hurt")
        assert gains() == sorted(gains())
        page.fill("[name=search]", "FOX")
        assert page.locator("article .oov").all_inner_texts() == ["😀", "fox", "fox"]
        page.fill("[name=search]", "old dog")
        assert "old dog" in "".join(page.locator("article .mwe").all_inner_texts())


def test_the_address_holds_the_view(toy_results, opened):
    def view():
        page.wait_for_selector("article")
        controls = page.locator("#sentences [name]").all()
        return [one.input_value() for one in controls], page.locator("article").all_inner_texts()

    with opened(toy_results / "report.html") as page:
        first = view()
        for name, value in {
            "set": "en-pl, awkward",
            "one": "uem",
            "other": "cem+api",
            "order": "file",
        }.items():
            page.select_option(f"[name={name}]", value)
        page.fill("[name=search]", "2 &amp")
        expect(page.locator("article")).to_have_count(1)
        chosen, address = view(), page.url
        assert chosen != first and "Line 6" in chosen[1][0]
        page.reload()
        assert view() == chosen
        page.goto("about:blank")
        page.go_back()
        assert view() == chosen
        page.click("nav >> text=Scores")
        page.reload()
        assert view() == chosen
        expect(page.locator("#scores h2")).to_be_in_viewport()
        page.goto("about:blank")
        page.goto(address)
        assert view() == chosen
        page.goto(f"{address.partition('#')[0]}#sentences&set=gone&other=<b>&line=1e9&lines=x")
        page.reload()
        assert view() == first


def test_each_line_has_an_address(results, opened):
    with opened(results / "report.html") as page:
        page.click("#more")
        expect(page.locator("article")).to_have_count(40)
        wanted = page.locator("article").nth(30).inner_text()
        page.locator("article a").nth(30).click()
        page.reload()
        expect(page.locator("article")).to_be_in_viewport()
        assert page.locator("article").all_inner_texts() == [wanted]
        page.go_back()
        expect(page.locator("article")).to_have_count(40)


def test_all_the_evidence_prints(results, opened, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("it needs Debian's poppler-utils")
    row = read_scores(results)["en-pl", "api", "test"]
    with opened(results / "report.html") as page:
        page.emulate_media(color_scheme="dark")
        page.pdf(path=tmp_path / "page.pdf")
        assert not page.locator("details[open]").count()
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "page.pdf", "-"], text=True)
    figures = [f"+{row['gain']}*", f"+{row['gain_low']} to +{row['gain_high']}", row["ter"]]
    assert any(all(figure in line for figure in figures) for line in text.splitlines())
    assert all(words in text for words in (row["bleu_signature"], "Distinct words", "pop_limit"))
    drawn = subprocess.check_output(["pdftocairo", "-svg", tmp_path / "page.pdf", "-"], text=True)
    colours = {
        "".join(f"{round(2.55 * float(share)):02x}" for share in colour)
        for colour in re.findall(r"rgb\(([\d.]+)%, ?([\d.]+)%, ?([\d.]+)%", drawn)
    }
    assert {"2fb573", "ee6a4a", "1c2430"} <= colours  # the marks' backgrounds, and dark ink


def test_a_table_that_is_too_wide_says_so(results, opened):
    with opened(results / "report.html", 320) as page:
        page.click("summary >> text=gain in BLEU")
        expect(page.locator("#tables .overflows:visible")).to_have_count(1)


def test_all_that_denoising_dropped_can_be_seen(results, opened):
    rows = [line.split("\t") for line in lines_of(results / "tables/dropped.en-pl.tsv")]
    assert rows[0] == ["source", "target", "rule", "lexicon"]
    assert sorted(row[0] for row in rows[1:]) == sorted([*HOSTILE[:2], "'=1+1"])
    with opened(results / "report.html") as page:
        page.click("text=Dropped 3")
        expect(page.locator("[name=rule]")).to_have_value("symbols")
        assert set(page.locator("#dropped td:first-child").all_inner_texts()) == set(HOSTILE[:3])
        page.fill("[name=entry]", "INPUT")
        page.reload()
        expect(page.locator("#dropped td:first-child")).to_have_text([HOSTILE[1]])


def test_the_page_holds_a_sample_of_very_many_dropped_entries(tmp_path):
    rules = ["symbols", None] * 50_000
    lexicon = pl.DataFrame({"source": map(str, range(100_000)), "target": "x", "dropped_by": rules})
    write_dropped({"big": lexicon.lazy()}, tmp_path / "all.tsv")
    assert len(lines_of(tmp_path / "all.tsv")) == 50_001
    assert 10_000 < len(shown_entries(lexicon)) <= 20_000 == len(shown_entries(lexicon[:40_000]))


def test_users_text_stays_text_in_the_page(results, opened):
    with opened(results / "report.html") as page:
        for line in HOSTILE:
            page.fill("[name=search]", line)
            assert page.locator("article p").all_inner_texts()[:2] == [line, line]
        assert all(line in page.inner_text("#lexicon") for line in HOSTILE[:3])
        assert page.locator("img").count() == 0 and page.locator("script").count() == 3


def test_users_text_stays_text_in_the_exports():
    table = table_of("t", "", [{"name": text, "gain": -0.5} for text in [*HOSTILE, "[a|b]\t@"]])
    assert [line[:3] for line in as_tsv(table)][3:5] == ["'=1", "'\">"]
    assert all(
        line.endswith("\t-0.50") and line.count("\t") == 1 for line in list(as_tsv(table))[1:]
    )
    markdown = [" ".join(line.split()) for line in as_markdown(table)]
    assert "<" not in "".join(markdown) and markdown[-1] == r"| \[a\|b\] @ | -0.50 |"


def test_the_papers_tables_are_written_in_three_formats(results):
    def table(name):
        return list(csv.DictReader(lines_of(results / f"tables/{name}.tsv"), delimiter="\t"))

    for name in ("data", "dictionary", "selection", "oovs", "results", "mwe-counts", "mwe-scores"):
        lengths = [len(lines_of(results / f"tables/{name}.{end}")) for end in ("tsv", "md", "tex")]
        assert 1 < lengths[0] < lengths[1] < lengths[2]
    words = re.findall(r"\w+|\.", (results.parent / "dev.en").read_text().lower())
    dev = next(row for row in table("data") if (row["set"], row["language"]) == ("dev", "en"))
    assert [dev["sentences"], dev["words"], dev["distinct"]] == [
        "40",
        str(len(words)),
        str(len(set(words))),
    ]
    assert table("dictionary") == [{"pair": "en-pl", "before": "14", "after": "11"}]
    assert table("selection")[0]["entries"] == "3"


def test_uncovered_words_can_be_filled_in_as_a_glossary(results, tmp_path):
    lines = lines_of(results / "tables/uncovered.en-pl.tsv")
    assert lines[:2] == ["en\tpl\tcount", "fox\t\t2"] and not any("wolf" in line for line in lines)
    filled = write(tmp_path / "filled.tsv", [line.replace("fox\t", "fox\tlis") for line in lines])
    assert lexmt("lexicon", filled, "--pair", "en-pl") == "fox\tlis\n"


def test_scores_are_those_of_the_sacrebleu_command(results):
    files = [results.parent / "test.pl", "-i", results / "en-pl/api/test.txt"]
    command = [sys.executable, "-m", "sacrebleu", *files, "-m", "bleu", "chrf", "ter", "-w", "2"]
    row = read_scores(results)["en-pl", "api", "test"]
    assert [
        (f"{m['score']:.2f}", m["signature"]) for m in json.loads(subprocess.check_output(command))
    ] == [(row[name], row[f"{name}_signature"]) for name in ("bleu", "chrf", "ter")]
    command = [*command[:6], "-m", "chrf", "--chrf-word-order", "2", "-w", "2", "-b"]
    assert subprocess.check_output(command, text=True).strip() == row["chrf_pp"]


def test_provenance_has_checksums_but_no_credentials_or_whole_paths(results):
    page = (results / "report.html").read_text("utf-8")
    checksum = subprocess.check_output(
        ["sha256sum", results.parent / "train.pl"], text=True
    ).split()[0]
    assert checksum in page and str(results.parent) not in page
    config = {
        "seed": 1,
        "folder": str(results),
        "strategies": [],
        "command": {"train": ["./train.sh", "--token=pass"]},
        "url": "https://me:pass@example.org/a.zip?token=pass",
        "path": "/home/me/x/y.en",
    }
    assert yaml.safe_load(provenance(config, {}, [], {})["config"]) == {
        "seed": 1,
        "strategies": [],
        "command": {"train": ["./train.sh", "…"]},
        "path": "…/x/y.en",
        "url": "https://example.org/a.zip",
    }


@pytest.mark.parametrize(
    ("line", "tokens", "text"),
    [
        ("A  big, bad wolf", ["A", "big", ",", "bad wolf"], "bad wolf"),
        ("我們喜歡芒果", ["我们", "喜欢", "芒", "果"], "果"),
        ("وَكتابهم جديد هنا", ["و+", "كتاب", "+هم", "جديد", "هنا"], "جديد"),
    ],
)
def test_respelt_tokens_are_found_in_their_line(line, tokens, text):
    ((start, stop),) = character_spans(line, tokens, [[3, 4]])
    assert line[start:stop] == text
