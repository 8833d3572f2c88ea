import logging
import math
from collections import Counter

import pytest
from helpers import data, lexmt, random_text, write

from lexmt.arrays.sentences import BOUNDARY, encode, ids_of
from lexmt.engines.builtin.lm.arpa_in import read_arpa
from lexmt.engines.builtin.lm.arpa_out import write_arpa
from lexmt.engines.builtin.lm.estimate import estimate
from lexmt.engines.builtin.lm.model import cross_entropy, score_rows
from lexmt.errors import InputError
from lexmt.io import files
from lexmt.io.files import read_lines


def parse(lines):
    rows = (line.split("\t") for line in lines if "\t" in line)
    return {row[1]: [float(number) for number in row[::2]] for row in rows}


def saved(model, path):
    with path.open("wb") as stream:
        write_arpa(model, stream, 2)
    return path


def scores(model, sentences):
    text = encode(sentences)
    words = text.tokens_in(ids_of(model.vocabulary))
    return score_rows(model.nodes, BOUNDARY, words, text.starts + 1)


def plain_kneser_ney(sentences, order):
    """p(last word | the others), straight from Chen and Goodman's definitions."""
    rows = [("<s>", *words, "</s>") for words in sentences]
    raw = Counter(
        r[a:b]
        for r in rows
        for a in range(len(r))
        for b in range(a + 1, min(a + order, len(r)) + 1)
    )
    before = Counter(gram[1:] for gram in raw)
    counts = {
        g: n if len(g) == order or g[0] == "<s>" else before[g]
        for g, n in raw.items()
        if g != ("<s>",)
    }

    def discount(gram):
        n = Counter(count for other, count in counts.items() if len(other) == len(gram))
        found = [0.5, 1, 1.5]
        if n[1] and n[2] and n[3]:
            exact = [k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3)]
            found = exact if min(exact) > 0 else found
        return found[min(counts[gram], 3) - 1]

    discounts = {gram: discount(gram) for gram in counts}

    def probability(gram):
        if not gram:
            return 1 / (sum(len(g) == 1 for g in counts) + 1)
        siblings = [g for g in counts if g[:-1] == gram[:-1]]
        if not siblings:
            return probability(gram[1:])
        kept = counts.get(gram, 0) - discounts.get(gram, 0)
        lost = sum(discounts[g] for g in siblings)
        return (kept + lost * probability(gram[1:])) / sum(counts[g] for g in siblings)

    return probability


@pytest.mark.parametrize(("seed", "order"), [(0, 2), (1, 3), (2, 4), (3, 6)])
def test_it_matches_the_definition(seed, order, tmp_path):
    train, test = random_text(seed, words=25), random_text(seed + 50, 8, words=30)
    model, plain = estimate(encode(train), order, threads=3), plain_kneser_ney(train, order)
    rows = [("<s>", *words, "</s>") for words in test]
    expected = [
        sum(math.log10(plain(r[max(0, b - order) : b])) for b in range(2, len(r) + 1)) for r in rows
    ]
    assert scores(model, test) == pytest.approx(expected, abs=1e-4)
    path = saved(model, tmp_path / "lm.arpa")
    assert scores(read_arpa(path), test) == pytest.approx(expected, abs=1e-4)
    assert estimate(encode(train), order, threads=1).nodes.tobytes() == model.nodes.tobytes()


def backed_off(grams, words):
    """log10 p(last word | the others), as the ARPA format defines it."""
    if len(words) == 1 or " ".join(words) in grams:
        return grams.get(" ".join(words), grams["<unk>"])[0]
    return sum(grams.get(" ".join(words[:-1]), [])[1:]) + backed_off(grams, words[1:])


@pytest.mark.parametrize(("seed", "order"), [(0, 2), (1, 3), (3, 6)])
def test_cross_entropy_is_that_of_the_arpa_file(seed, order, tmp_path):
    model, test = estimate(encode(random_text(seed, words=25)), order), random_text(9, 20, 30)
    grams = parse(read_lines(saved(model, tmp_path / "lm.arpa")))
    expected = []
    for row in (["<s>", *words, "</s>"] for words in test):
        total = sum(backed_off(grams, row[:stop]) for stop in range(2, len(row) + 1))
        expected.append(-total * math.log2(10) / (len(row) - 1))
    assert cross_entropy(model, encode(test)) == pytest.approx(expected, abs=1e-4)


def test_it_matches_lmplz():
    folder = data("moses/small")
    ours = parse(lexmt("lm", "--order", 5, stdin=(folder / "train.pl").read_bytes()).split("\n"))
    theirs = parse(read_lines(folder / "lm.arpa.gz"))
    assert ours.keys() == theirs.keys()
    assert max(abs(a - b) for k in ours for a, b in zip(ours[k], theirs[k], strict=True)) < 1e-4


@pytest.mark.parametrize("lines", [["a b", "b c", "c", "a"], ["a b c", "d e"] * 50, ["a"]])
def test_tiny_or_repeated_text_falls_back_and_still_sums_to_one(lines, caplog, tmp_path):
    with caplog.at_level(logging.WARNING):
        model = estimate(encode(line.split() for line in lines), 5)
    assert "discounts" in caplog.text
    grams = parse(read_lines(saved(model, tmp_path / "lm.arpa")))
    for context in (["<s>"], ["<s>", "a"], ["<s>", "a", "b"], ["<s>", "zzz"]):
        words = ["</s>", "<unk>", *model.vocabulary[2:]]
        last = [backed_off(grams, [*context, word]) for word in words]
        assert sum(10**score for score in last) == pytest.approx(1, abs=1e-4)


def test_the_models_own_words_in_text_are_ordinary_words():
    grams = parse(lexmt("lm", "--order", 2, stdin="a <s> b </s> <unk>\n").split("\n"))
    assert {"a &#x3c;s>", "b &#x3c;/s>", "&#x3c;unk> </s>"} <= set(grams)
    assert "a <s>" not in grams


def test_bad_orders_and_empty_text_are_refused():
    assert "from 2 to 6" in lexmt("lm", "--order", 7, stdin="a\n", fails=True)
    assert "no words" in lexmt("lm", stdin="\n", fails=True)


def test_a_broken_arpa_file_is_named_with_its_line(tmp_path):
    lines = ["\\data\\", "\\1-grams:", "-1\ta\t0", "\\2-grams:", "-1\ta b", "\\end\\"]
    with pytest.raises(InputError, match="line 5: its words or context"):
        read_arpa(write(tmp_path / "a", lines))
    with pytest.raises(InputError, match="not a whole ARPA file"):
        read_arpa(write(tmp_path / "b", lines[:-2]))


@pytest.mark.parametrize("line", ["x\ta a", "-1\ta", "-1\ta a nan"])
def test_a_bad_row_is_named_with_its_line_in_any_block(line, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK", 16)
    lines = ["\\data\\", "", "\\1-grams:", "-1\ta\t0", "", "\\2-grams:", "-1\ta a", line, "\\end\\"]
    with pytest.raises(InputError, match="line 8: not a 2-gram"):
        read_arpa(write(tmp_path / "a", lines))


@pytest.mark.parametrize("block", [50, 1 << 22])
def test_the_layout_of_an_arpa_file_does_not_matter(block, tmp_path, monkeypatch):
    path = saved(estimate(encode(random_text(3)), 3), tmp_path / "lm.arpa")
    clean, lines = read_arpa(path), list(read_lines(path))
    monkeypatch.setattr(files, "BLOCK", block)
    loose = [" " * ("\t" in line) + line.replace("\t", "  ") + " \r\n" for line in lines]
    found = read_arpa(write(tmp_path / "loose", ["\ufeffmade by hand", *loose]))
    assert found.nodes.tobytes() == clean.nodes.tobytes() and found.vocabulary == clean.vocabulary


def test_a_section_may_be_empty(tmp_path):
    lines = ["\\1-grams:", "-1\ta\t-0.5", "-2\t</s>", "\\2-grams:", "\\end\\"]
    assert scores(read_arpa(write(tmp_path / "a", lines)), [["a"]]) == [-3.5]
