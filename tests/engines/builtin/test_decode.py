import numpy as np
import pytest
from helpers import data, lexmt, lines_of, random_text, write

from lexmt.arrays import ragged
from lexmt.arrays.sentences import BOUNDARY, encode
from lexmt.engines.builtin.decode import decoder as front
from lexmt.engines.builtin.decode.decoder import Decoder, Scorer, Search
from lexmt.engines.builtin.lm.estimate import estimate
from lexmt.engines.builtin.lm.model import score_rows
from lexmt.engines.builtin.phrases.pairs import Options, Phrases
from lexmt.io.files import read_lines


def random_problem(seed, length, walls=()):
    """With an odd seed, it has a second language model, which tells only two kinds of word apart."""
    rng = np.random.default_rng(seed)
    lm = estimate(encode(random_text(seed)), 3)
    spans = [(a, n) for a in range(1, length + 1) for n in (1, 2, 3) if a + n <= length + 1]
    spans = np.array([span for span in spans if span[1] == 1 or rng.random() < 0.5])
    groups = ragged.starts_of(rng.integers(1, 3, len(spans)))
    word_starts = ragged.starts_of(rng.integers(1, 3, groups[-1]))
    words = rng.integers(1, len(lm.vocabulary), word_starts[-1], np.int32)
    scores, reordering = (-3 * rng.random((groups[-1], n), np.float32) for n in (2, 6))
    options = Options(
        *spans.T, np.arange(len(spans)), Phrases(groups, word_starts, words, scores, reordering)
    )
    starts = np.array([0, length + 1])
    scorers = [Scorer(lm.nodes, words)]
    if seed % 2:
        scores[:, 1] = 0
        scorers.append(Scorer(estimate(encode(random_text(seed + 1)), 4).nodes, 2 + words % 2, 11))
    decoder = Decoder(starts, np.array([0, *walls, length + 1]), options, scorers)
    return decoder, rng.random(12) * 0.3


def plain_search(decoder, weights, limit):
    """The best score of every possible translation, by trying every order of every option."""
    phrases, stop, best = decoder.phrases, decoder.starts[1], {}

    def extend(covered, words, score, last):
        if len(covered) == stop - 1:
            for nodes, _, feature in decoder.scorers:
                ids = [w if feature == 7 else 2 + w % 2 for w in words]
                found = score_rows(
                    nodes, BOUNDARY, np.int32([*ids, 0]), np.array([0, len(ids) + 1])
                )
                score += weights[feature] * found[0] * np.log(10)
            best[words] = max(best.get(words, -np.inf), score)
            return
        gap = min(set(range(1, stop)) - covered)
        for start, length, group in zip(*decoder.options[:3], strict=True):
            end, jump = start + length, abs(start - last[1])
            if (
                covered & set(range(start, end))
                or jump > limit
                or (start != gap and end - gap > limit)
            ):
                continue
            turn = 0 if start == last[1] else 1 if end == last[0] else 2
            for pair in range(*phrases.groups[group : group + 2]):
                more = tuple(phrases.words[slice(*phrases.word_starts[pair : pair + 2])])
                gain = (
                    weights[turn] * phrases.reordering[pair, turn]
                    + weights[3 + turn] * last[2][3 + turn]
                )
                gain += (
                    weights[9]
                    - weights[8] * len(more)
                    - weights[6] * jump
                    + phrases.scores[pair] @ weights[10:]
                )
                extend(
                    covered | set(range(start, end)),
                    words + more,
                    score + gain,
                    (start, end, phrases.reordering[pair]),
                )

    extend(set(), (), 0.0, (-1, 1, np.zeros(6)))
    return best


@pytest.mark.parametrize(("seed", "limit"), [(0, 0), (1, 2), (2, 3), (3, 6), (4, 4), (5, 6)])
def test_an_unpruned_search_finds_the_exact_n_best(seed, limit, monkeypatch):
    monkeypatch.setattr(front, "BEAM", 1000.0)
    decoder, weights = random_problem(seed, 5)
    expected = sorted(plain_search(decoder, weights, limit).values(), reverse=True)[:10]
    found = decoder.decode(weights, Search(5000, limit), 10)
    assert decoder.features(found) @ weights == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_a_narrow_search_covers_every_word_once_and_respects_walls(seed):
    decoder, weights = random_problem(seed, 300, walls=[100])
    weights[6] = -0.2  # jumping is rewarded
    for pop_limit in (1, 10):
        found = decoder.decode(weights, Search(pop_limit, 6))
        order = ragged.expand(found.positions, found.lengths).tolist()
        assert sorted(order) == list(range(1, 301))
        assert order != sorted(order) and order[99] == 100 and max(order[:99]) == 99


def test_it_matches_moses(tmp_path):
    folder, path = data("moses/small"), tmp_path / "nbest"
    text = (folder / "input.en").read_bytes()
    output = lexmt(
        "decode", "-f", folder / "moses.ini", "--n-best", path, 10, "--threads", 2, stdin=text
    )
    assert lexmt("decode", "-f", folder / "moses.ini", "--threads", 1, stdin=text) == output
    ours, theirs = (
        [line.split("|||") for line in lines_of(p)] for p in (path, folder / "nbest.txt")
    )
    assert [row[0] for row in ours] == [row[0] for row in theirs]
    assert (
        np.mean([float(a[3]) - float(b[3]) for a, b in zip(ours[::10], theirs[::10], strict=True)])
        > -0.01
    )
    same = [
        (a[2].split(), b[2].split())
        for a, b in zip(ours, theirs, strict=True)
        if a[1].split() == b[1].split()
    ]
    assert len(same) > 850
    for a, b in same:
        assert [x if "=" in x else pytest.approx(float(x), abs=1e-3, rel=2e-5) for x in a] == [
            x if "=" in x else float(x) for x in b
        ]


INI = """[feature]
UnknownWordPenalty
PhraseDictionaryMemory name=T num-features=4 path=phrase-table.gz
KENLM name=L path=lm.arpa
Distortion
[weight]
T= 0.2 0.2 0.2 0.2
L= 0.5
Distortion0= 2"""


def test_awkward_tokens_pass_through_every_stage(tmp_path):
    lines = ["a ||| b", "x|y [] &amp; &#124; <s>", "&#x7c;"]
    text = write(tmp_path / "text", lines)
    links = write(
        tmp_path / "links", [" ".join(f"{n}-{n}" for n in range(len(x.split()))) for x in lines]
    )
    lexmt("extract", text, text, links, "--out", tmp_path)
    assert {line.count("|||") for line in read_lines(tmp_path / "phrase-table.gz")} == {6}
    (tmp_path / "lm.arpa").write_text(lexmt("lm", stdin=text.read_bytes()))
    ini, nbest = write(tmp_path / "moses.ini", [INI]), tmp_path / "nbest"
    given = "".join(f"{line}\n" for line in [*lines, "", "a new|word"])
    assert lexmt(
        "decode", "-f", ini, "--mark-unknown", "--n-best", nbest, 3, stdin=given
    ) == given.replace("new", "UNKnew")
    assert {line.count("|||") for line in lines_of(nbest)} == {3}
    assert lexmt("decode", "-f", ini, stdin="") == ""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "Distortion\n",
            "Distorsion\n",
            "line 5: lexmt has no feature 'Distorsion'. Did you mean 'Distortion'?",
        ),
        ("L= 0.5", "L= 0.5 1", "line 8: L needs 1 weights"),
        (
            "[weight]",
            "[drop-unknown]\n1\n[weight]",
            "line 6: lexmt does not support [drop-unknown]",
        ),
        ("[weight]", "[mapping]\n0 G 0\n[weight]", "line 7: lexmt has no factored models"),
        ("name=L", "name=L oov-feature=1", "line 4: lexmt has no setting 'oov-feature'"),
        ("", "", "line 3: there is no file 'phrase-table.gz'"),
    ],
)
def test_a_bad_ini_is_named_with_its_line(old, new, message, tmp_path):
    assert message in lexmt(
        "decode", "-f", write(tmp_path / "ini", [INI.replace(old, new)]), fails=True
    )


def test_without_a_distortion_limit_a_phrase_jumps_any_distance(tmp_path):
    words = [f"w{n}" for n in range(9)]
    turned = " ".join(words[-1:] + words[:-1])
    write(tmp_path / "phrase-table", [f"{word} ||| {word} ||| 1 1 1 1" for word in words])
    (tmp_path / "lm.arpa").write_text(lexmt("lm", stdin=f"{turned}\n" * 20))
    text = INI.replace(".gz", "").replace("Distortion0= 2", "Distortion0= 0")
    free, limited = (
        write(tmp_path / "a", [text]),
        write(tmp_path / "b", [text, "[distortion-limit]", 6]),
    )
    assert lexmt("decode", "-f", free, stdin=" ".join(words)) == f"{turned}\n"
    assert lexmt("decode", "-f", limited, stdin=" ".join(words)) != f"{turned}\n"
    assert "sets no [distortion-limit]" in lexmt("decode", "-f", free, stdin="a " * 61, fails=True)
    assert "limit is 10,000" in lexmt("decode", "-f", limited, stdin="a " * 10_001, fails=True)
