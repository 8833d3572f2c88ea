import random
from collections import Counter

import numpy as np
import pytest
from helpers import data, lexmt, lines_of, write

from lexmt.arrays import ragged
from lexmt.arrays.sentences import encode
from lexmt.engines.builtin.align import aligner, gibbs
from lexmt.engines.builtin.align.aligner import _Sampler, _spelt_alike, align
from lexmt.engines.builtin.align.links import Bitext, format_links
from lexmt.engines.builtin.align.symmetrise import symmetrise


def bitext_of(pairs):
    return Bitext(*(encode(side) for side in zip(*pairs, strict=True)))


def link_sets(links):
    return [
        {tuple(map(int, link.split("-"))) for link in line.split()} for line in format_links(links)
    ]


def cipher(seed, count=400):
    """Pairs in which each word has one translation, and one adjacent pair is swapped."""
    rng, pairs, truth = random.Random(seed), [], []
    for _ in range(count):
        words = rng.sample(range(40), rng.randint(3, 9))
        order, at = list(range(len(words))), rng.randrange(len(words) - 1)
        order[at], order[at + 1] = order[at + 1], order[at]
        pairs.append(([f"{w}s" for w in words], [f"{words[i]}t" for i in order]))
        truth.append({(i, j) for j, i in enumerate(order)})
    return pairs, truth


@pytest.mark.parametrize("sizes", [{}, {"BLOCK": 400}, {"BLOCK": 400, "SHARD": 1500}])
def test_it_finds_a_planted_alignment_with_the_same_bytes_at_any_thread_count(sizes, monkeypatch):
    for name, size in sizes.items():
        monkeypatch.setattr(aligner, name, size)
    pairs, truth = cipher(1)
    runs = [link_sets(align(bitext_of(pairs), seed=3, threads=threads)) for threads in (1, 2, 5)]
    assert runs[0] == runs[1] == runs[2]
    assert np.mean([found == true for found, true in zip(runs[0], truth, strict=True)]) > 0.97


def test_words_that_are_spelt_alike_settle_what_the_corpus_cannot():
    pairs = [([f"{n}a", f"{n}b"], [f"{n}b", f"{n}a"]) for n in range(50)]
    assert link_sets(align(bitext_of(pairs))) == [{(0, 1), (1, 0)}] * 50


def test_a_samplers_counts_equal_a_recount(monkeypatch):
    monkeypatch.setattr(aligner, "BLOCK", 100)
    source, target = bitext_of(cipher(2, 50)[0])
    sampler = _Sampler(source, target, _spelt_alike(source, target), np.random.SeedSequence(1))
    for model in (0, 1, 2, 2):
        for task in sampler.sweeps(model, np.full(len(source.tokens), gibbs.NULL, np.int16)):
            task()
    fertility, together = np.zeros(len(source.tokens)), Counter()
    for n in range(source.size):
        for at in range(target.starts[n] + 1, target.starts[n + 1]):
            link = sampler.chain.links[at]
            position = source.starts[n] + 1 + link  # the boundary, for no link
            fertility[position] += link >= 0
            together[target.tokens[at], source.tokens[position]] += 1
    assert sampler.chain.fertility.tolist() == fertility.tolist()
    found = sampler.counts()
    pairs = zip(ragged.row_of(found.starts), found.words, strict=True)
    assert dict(zip(pairs, found.counts, strict=True)) == together


def plain_grow_diag_final_and(forward, backward):
    ahead = [(i, j) for j, i in enumerate(forward) if i >= 0]
    back = [(i, j) for i, j in enumerate(backward) if j >= 0]
    links = set(ahead) & set(back)

    def free(i, j):
        return [all(i != a for a, _ in links), all(j != b for _, b in links)]

    size = -1
    while size != len(links):
        size = len(links)
        for j, i in np.ndindex(len(forward), len(backward)):
            for a, b in ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)):
                if (i, j) in links and (i + a, j + b) in ahead + back and any(free(i + a, j + b)):
                    links.add((i + a, j + b))
    for link in ahead + back:
        if all(free(*link)):
            links.add(link)
    return links


def test_symmetrising_matches_the_published_procedure():
    rng = random.Random(1)
    sizes = [(rng.randint(1, 6), rng.randint(1, 6)) for _ in range(300)]
    forward = [[rng.randrange(-1, i) for _ in range(j)] for i, j in sizes]
    backward = [[rng.randrange(-1, j) for _ in range(i)] for i, j in sizes]
    flat = (
        np.array([x for row in rows for x in (-2, *row)] + [-2], np.int16)
        for rows in (forward, backward)
    )
    links = symmetrise(bitext_of([(["a"] * i, ["b"] * j) for i, j in sizes]), *flat, threads=2)
    assert link_sets(links) == list(map(plain_grow_diag_final_and, forward, backward, strict=True))


def test_the_command_keeps_line_for_line(tmp_path):
    source = write(tmp_path / "s", ["a b", "", "a\u00a0b", "a " * 1100, "a ||| b"])
    target = write(tmp_path / "t", ["a b", "a", "a b", "a", "a ||| b"])
    assert lexmt("align", source, target).split("\n") == [
        "0-0 1-1",
        "",
        "0-0 1-1",
        "",
        "0-0 1-1 2-2",
        "",
    ]
    message = lexmt("align", source, write(tmp_path / "short", ["a"]), fails=True)
    assert f"{source} has 5" in message and "short has 1" in message


@pytest.mark.parametrize(("language", "mgiza"), [("es", 0.274), ("et", 0.447)])
def test_its_error_rate_is_no_worse_than_mgizas(language, mgiza):
    test, train = (
        lines_of(data(f"alignments/xl-wa/{language}/{part}.tsv")) for part in ("test", "train")
    )
    rows = [line.lower().split("\t") for line in test + train]
    found = format_links(align(bitext_of([(row[0].split(), row[1].split()) for row in rows])))
    pairs = [
        (set(ours.split()), set(row[2].split()))
        for ours, row in zip(found, rows[: len(test)], strict=False)
    ]
    assert (
        1 - 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs) < mgiza
    )
