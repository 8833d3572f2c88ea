import pytest
from helpers import lexmt, lines_of, toy_pairs, write
from sacrebleu.metrics import BLEU, CHRF


@pytest.fixture
def files(tmp_path):
    reference = [polish for _, polish in toy_pairs(100, 1)]
    poor = [line.replace("kot", "cat") for line in reference]
    return [
        write(tmp_path / n, lines)
        for n, lines in {"ref": reference, "poor": poor, "good": reference}.items()
    ]


def test_the_first_file_is_the_baseline(files):
    ref, poor, good = files
    gain = 100 - BLEU().corpus_score(lines_of(poor), [lines_of(ref)]).score
    better = lexmt("compare", "--ref", ref, poor, good)
    assert better.startswith(f"good is best, with +{gain:.2f} BLEU") and "tuned once" in better
    assert lexmt("compare", "--ref", ref, poor, poor).startswith(
        "No system beats the baseline in BLEU."
    )
    assert "tuned once" not in lexmt("compare", "--ref", ref, "--runs", 2, poor, poor, good, good)


def test_gains_can_be_in_chrf_plus_plus(files, tmp_path, opened):
    ref, poor, _ = files
    gain = 100 - CHRF(word_order=2).corpus_score(lines_of(poor), [lines_of(ref)]).score
    said = lexmt("compare", "--ref", *files, "--metric", "chrf++", "--report", tmp_path / "a.html")
    assert f"+{gain:.2f} chrF++" in said and max(map(len, said.splitlines())) <= 80
    with opened(tmp_path / "a.html") as page:
        assert f"+{gain:.2f} chrF++" in page.inner_text(".answers")
        assert "sentence chrF++" in page.inner_text("#sentences")


def test_files_as_editors_save_them_score_the_same(files):
    clean = lexmt("compare", "--ref", *files)
    files[1].write_bytes(files[1].read_text().replace("\n", "\r\n").encode("utf-8-sig")[:-2])
    assert lexmt("compare", "--ref", *files) == clean


def test_chinese_is_recognised(tmp_path):
    ref, ours = (
        write(tmp_path / "ref", ["我今天很喜欢吃苹果"]),
        write(tmp_path / "a", ["我今天很喜欢吃芒果"]),
    )
    assert "tok:zh" in lexmt("compare", "--ref", ref, ours)
    assert "tok:13a" in lexmt("compare", "--ref", ref, ours, "-l", "zh-en")


def test_mistakes_are_named_and_lose_nothing(files):
    ref, poor, good = files
    assert "left as it is" in lexmt("compare", "--ref", ref, poor, "--report", good, fails=True)
    assert lines_of(good) == lines_of(ref)
    assert "poor has 1" in lexmt("compare", "--ref", ref, write(poor, ["x"]), fails=True)


def test_arabic_runs_right_to_left_and_names_stay_text(tmp_path, opened):
    ref = write(tmp_path / "ref", ["هذا كتاب جديد جدا"])
    outputs = [write(tmp_path / name, ["هذا كتاب قديم جدا"]) for name in ("a", "<img src=x>")]
    for _ in range(2):
        lexmt("compare", "--ref", ref, *outputs, "--report", tmp_path / "page.html")
    with opened(tmp_path / "page.html") as page:
        assert page.locator("article p[dir=rtl][lang=ar]").count() == 3
        assert "<img src=x>" in page.inner_text(".gains") and not page.locator("img").count()


def test_files_of_one_name_are_told_apart_by_their_folders(files, tmp_path):
    outputs = [write(tmp_path / "runs" / path.name / "out", lines_of(path)) for path in files[1:]]
    assert lexmt("compare", "--ref", files[0], *outputs).startswith("good/out is best")
