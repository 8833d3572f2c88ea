import random
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np
import pytest
from helpers import data, lexmt, random_text, write

from lexmt.arrays.sentences import encode, ids_of
from lexmt.arrays.spelling import hash_texts
from lexmt.engines.builtin.align.links import Bitext, read_links
from lexmt.engines.builtin.phrases import index
from lexmt.engines.builtin.phrases.sieve import Sieve
from lexmt.engines.builtin.phrases.tables_in import read_options
from lexmt.engines.builtin.phrases.tables_out import NAMES, write_tables
from lexmt.errors import InputError
from lexmt.io.files import read_lines

LONGEST = 3


def read_table(path):
    rows = (line.split(" ||| ") for line in read_lines(path))
    return {(row[0], row[1]): [np.array(row[2].split(), float), *row[3:5]] for row in rows}


def random_corpus(seed, folder):
    rng = random.Random(seed)
    source, target = random_text(seed, 80, 5, 6), random_text(seed + 99, 80, 5, 6)
    links = [
        {
            (i, j)
            for i in range(len(s))
            for j in range(len(t))
            if rng.random() < 0.6 / (1 + abs(i - j)) ** 2
        }
        for s, t in zip(source, target, strict=True)
    ]
    bitext = Bitext(encode(source), encode(target))
    path = write(folder / "links", [" ".join(f"{i}-{j}" for i, j in row) for row in links])
    return list(zip(source, target, links, strict=True)), bitext, read_links(path, bitext)


def plain_extraction(corpus):
    """Each pair's occurrences, as (inner links, orientation before, orientation after)."""
    found = defaultdict(list)
    for source, target, links in corpus:
        ends = links | {(-1, -1), (len(source), len(target))}

        def turn(straight, crossed, ends=ends):
            return {(True, False): 0, (False, True): 1}.get((straight in ends, crossed in ends), 2)

        for a, b in combinations(range(len(source) + 1), 2):
            for c, d in combinations(range(len(target) + 1), 2):
                inner = frozenset((i - a, j - c) for i, j in links if a <= i < b)
                if (
                    inner
                    and max(b - a, d - c) <= LONGEST
                    and all((a <= i < b) == (c <= j < d) for i, j in links)
                ):
                    turns = turn((a - 1, c - 1), (b, c - 1)), turn((b, d), (a - 1, d))
                    found[" ".join(source[a:b]), " ".join(target[c:d])].append((inner, *turns))
    return found


def plain_lexical_weight(corpus):
    """lex(target | source, links)."""
    counts = Counter()
    for source, target, links in corpus:
        counts.update((source[i], target[j]) for i, j in links)
        counts.update(
            (None, word) for j, word in enumerate(target) if all(j != b for _, b in links)
        )
        counts.update(
            (word, None) for i, word in enumerate(source) if all(i != a for a, _ in links)
        )

    def w(given, word):
        return counts[given, word] / sum(n for (one, _), n in counts.items() if one == given)

    return lambda source, target, links: np.prod(
        [
            np.mean([w(source[i], word) for i, b in links if b == j] or [w(None, word)])
            for j, word in enumerate(target)
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_tables_match_plain_extraction(seed, tmp_path):
    corpus, bitext, links = random_corpus(seed, tmp_path)
    write_tables(bitext, links, LONGEST, tmp_path, 2)
    table, reordering = (read_table(tmp_path / name) for name in NAMES)
    expected = plain_extraction(corpus)
    assert table.keys() == reordering.keys() == expected.keys()
    forward = plain_lexical_weight(corpus)
    backward = plain_lexical_weight([(t, s, {link[::-1] for link in a}) for s, t, a in corpus])
    for (source, target), seen in expected.items():
        scores, inner, _ = table[source, target]
        inner = frozenset(tuple(map(int, link.split("-"))) for link in inner.split())
        variants = Counter(links for links, _, _ in seen)
        assert variants[inner] == max(variants.values())
        totals = [
            sum(len(v) for k, v in expected.items() if k[n] == (source, target)[n]) for n in (0, 1)
        ]
        lexical = forward(source.split(), target.split(), inner)
        inverse = backward(target.split(), source.split(), [link[::-1] for link in inner])
        assert scores == pytest.approx(
            [len(seen) / totals[1], inverse, len(seen) / totals[0], lexical], 1e-4
        )
        turns = [sum(row[side] == turn for row in seen) for side in (1, 2) for turn in range(3)]
        assert reordering[source, target][0] == pytest.approx(
            (np.array(turns) + 0.5) / (len(seen) + 1.5)
        )


@pytest.mark.parametrize("frequent", [2, 10, 10**6])
def test_the_index_gives_the_full_tables_entries(frequent, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "FREQUENT", frequent)
    monkeypatch.setattr(index, "CANDIDATES", 10**6)
    _, bitext, links = random_corpus(7, tmp_path)
    write_tables(bitext, links, LONGEST, tmp_path, 1)
    table, text = read_table(tmp_path / NAMES[0]), encode(random_text(8, 20, 7))
    built = index.build_index(bitext, links, LONGEST, 2)
    options = index.find_options(built, text.tokens_in(ids_of(built.source_vocabulary)), 2)
    phrases, found = options.phrases, {}
    for position, length, group in zip(*options[:3], strict=True):
        source = " ".join(
            text.vocabulary[word] for word in text.tokens[position : position + length]
        )
        for pair in range(*phrases.groups[group : group + 2]):
            words = phrases.words[slice(*phrases.word_starts[pair : pair + 2])]
            found[source, " ".join(built.target_vocabulary[w] for w in words)] = np.exp(
                phrases.scores[pair, :4]
            )
    lines = [f" {' '.join(words)} " for words in text.words()]
    assert found.keys() == {key for key in table if any(f" {key[0]} " in line for line in lines)}
    assert all(scores == pytest.approx(table[key][0], 1e-5) for key, scores in found.items())


def test_the_tables_match_moses(tmp_path):
    folder = data("moses/small")
    lexmt("extract", *(folder / f"train.{end}" for end in ("en", "pl", "align")), "--out", tmp_path)
    for name in NAMES:
        ours, theirs = read_table(tmp_path / name), read_table(folder / name)
        assert ours.keys() == theirs.keys()
        different = [key for key in ours if not np.allclose(ours[key][0], theirs[key][0], 1e-4, 0)]
        # Only lexical weights may differ, and only where inner alignments can tie.
        assert len(different) < len(ours) / 1000
        for key in different:
            assert name == NAMES[0] and int(ours[key][2].split()[2]) > 1
            assert ours[key][0][::2] == pytest.approx(theirs[key][0][::2], 1e-4)


@pytest.mark.parametrize(
    ("line", "cause"), [("0-0 2-0", "link 2-0 is outside"), ("0:0", "expected links")]
)
def test_bad_links_are_named_with_their_line(line, cause, tmp_path):
    text, links = write(tmp_path / "t", ["a", "a b"]), write(tmp_path / "links", ["0-0", line])
    message = lexmt("extract", text, text, links, "--out", tmp_path / "out", fails=True)
    assert f"{links}, line 2" in message and cause in message


@pytest.mark.parametrize("size", [1, 7, 40, 10_000])
def test_the_sieve_keeps_every_wanted_row_on_its_line(size):
    rows = [f"{' '.join(words)} ||| x ||| 1" for words in random_text(1, 200, 3, 3) if words]
    rows.append("no row")
    text, wanted = "".join(f"{row}\n" for row in rows).encode(), ["w0", "w1 w0"]
    chunks = (text[at : at + size] for at in range(0, len(text), size))
    kept = b"".join(Sieve(hash_texts(wanted))(chunks)).decode().splitlines()
    for number, (row, line) in enumerate(zip(rows, kept, strict=True)):
        if row.partition(" |||")[0] in [*wanted, "no row"]:
            assert line == row
        elif size > len(text) and number:
            assert line == ""


def test_only_an_earlier_output_is_replaced(tmp_path):
    files = [
        write(tmp_path / name, [line]) for name, line in zip("abc", ["x", "y", "0-0"], strict=True)
    ]
    for _ in range(2):
        lexmt("extract", *files, "--out", tmp_path)
    own = write(tmp_path / NAMES[1], ["mine"])
    assert "left as it is" in lexmt("extract", *files, "--out", tmp_path, fails=True)
    assert "left as it is" in lexmt("decode", "-f", own, "--n-best", own, 1, fails=True)
    assert own.read_text() == "mine\n"


@pytest.mark.parametrize("numbers", ["1 1 1", "1 1 1 x", "1 x 1 1 1", "1 -1 1 1"])
def test_bad_scores_are_named_with_their_line(numbers, tmp_path):
    rows = ["a ||| x ||| 1 1 1 1", "unused ||| x ||| 1 1 1 1", f"b ||| y ||| {numbers} ||| 0-0"]
    with pytest.raises(InputError, match="line 3: expected 4 probabilities"):
        read_options(encode([["a", "b"]]), write(tmp_path / "t", rows), None, 4, 7, 1)


def test_a_table_in_any_order_and_layout_gives_the_same_options(tmp_path):
    rows = [
        "b ||| y|1 ż|2 ||| .5 ||| 0-0 ||| 9 4 2",
        "",
        "a b |||  ||| 1 ||| ||| 1 1 1",
        "z ||| z ||| no",
    ]
    table = write(tmp_path / "t", [*rows, "b |||\tx  ||| 2.5e-1 ||| 0-0 ||| 9 4 1 ||| |||\r"])
    turns = write(tmp_path / "r", [f"b ||| y ż ||| {p} 1 1 1 1 1" for p in (0.1, 0.5)])
    options, words = read_options(encode([["a", "b"], ["b"]]), table, turns, 1, 7, 1, True)
    phrases, found = options.phrases, []
    for position, length, group in zip(*options[:3], strict=True):
        for pair in range(*phrases.groups[group : group + 2]):
            target = " ".join(
                words[w] for w in phrases.words[slice(*phrases.word_starts[pair : pair + 2])]
            )
            score, *counts = phrases.scores[pair].tolist()
            logs = (round(np.exp(one), 4) for one in (score, float(phrases.reordering[pair, 0])))
            found.append((position, length, target, *logs, *counts))
    of_b = [(1, "y|1 ż|2", 0.5, 0.5, 0.25, 0.5), (1, "x", 0.25, 1, 0.25, 1)]
    assert found == [(1, 2, "", 1, 1, 1, 1), *((at, *row) for at in (2, 4) for row in of_b)]
