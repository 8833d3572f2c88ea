import numpy as np
import pytest
from helpers import random_text

from lexmt.arrays import heap, ragged, store
from lexmt.arrays.hashing import find_all, table_of
from lexmt.arrays.jit import kernel
from lexmt.arrays.sentences import Sentences, concatenate, encode, ids_of
from lexmt.arrays.splitting import split_each
from lexmt.arrays.suffixes import find_spans, occurs, sort_suffixes
from lexmt.io.tables import join_words


@pytest.mark.parametrize("seed", range(5))
def test_sentences_survive_every_operation(seed, tmp_path):
    one, other = random_text(seed), random_text(seed + 100, words=12)
    both = concatenate([encode(one), encode(other)])
    rows = np.random.default_rng(seed).integers(both.size, size=7)
    store.save(both.take(rows).compact(), tmp_path)
    loaded = store.load(Sentences, tmp_path)
    assert list(loaded.words()) == [(one + other)[row] for row in rows]
    assert set(loaded.vocabulary[2:]) == {word for words in loaded.words() for word in words}
    joined = join_words(both)
    assert joined.to_list() == [" ".join(words) for words in one + other]
    assert list(split_each(joined).words()) == one + other


def test_row_sums_allow_empty_rows():
    assert ragged.row_sums(np.array([1, 2, 3]), np.array([0, 0, 2, 2, 3])).tolist() == [0, 3, 0, 3]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("seed", range(4))
def test_suffixes_are_sorted_to_their_depth(seed, threads):
    tokens = encode(random_text(seed)).tokens
    words = tokens.tolist()
    order = sort_suffixes(tokens, 3, threads)
    assert sorted(order) == list(range(len(tokens)))
    assert [words[at : at + 3] for at in order] == sorted(words[at : at + 3] for at in order)


@pytest.mark.parametrize("seed", range(4))
def test_spans_and_terms_are_found_as_by_scanning(seed):
    words, queries = random_text(seed, words=3), random_text(seed + 9, words=4, longest=7)
    text, query = encode(words), encode(queries)
    tokens = query.tokens_in(ids_of(text.vocabulary))

    def count(run):
        return sum(row[at : at + len(run)] == run for row in words for at in range(len(row)))

    assert occurs(text.tokens, tokens, 2).tolist() == [bool(q and count(q)) for q in queries]
    runs = find_spans(text.tokens, sort_suffixes(text.tokens, 3, 1), 3, tokens)
    for start, row in zip(query.starts, queries, strict=False):
        for at in range(len(row)):
            for length in range(1, min(3, len(row) - at) + 1):
                low, high = runs[start + 1 + at, length - 1]
                assert high - low == count(row[at : at + length])


@kernel
def heap_sort(scores, queue, order):
    size = 0
    for item in range(len(scores)):
        size = heap.push(queue, size, heap.entry(scores[item], item))
    for rank in range(len(scores)):
        order[rank] = heap.item_of(queue[0])
        size = heap.pop(queue, size)


@kernel
def keep_least(entries, queue, size):
    for at in range(len(entries)):
        if at < size:
            heap.push(queue, at, entries[at])
        elif entries[at] < queue[0]:
            heap.replace(queue, size, entries[at])


@pytest.mark.parametrize("size", [1, 2, 3, 10, 33])
def test_replacing_the_greatest_keeps_the_least(size):
    entries, queue = (
        np.random.default_rng(size).integers(-99, 99, 300),
        np.empty(size + 1, np.int64),
    )
    keep_least(entries, queue, size)
    assert sorted(queue[:size]) == sorted(entries)[:size]


def test_the_heap_sorts_stably():
    for size in (1, 2, 3, 10, 500):
        scores = np.random.default_rng(size).integers(-20, 20, size) / 4
        order = np.empty(size, np.int64)
        heap_sort(scores, np.empty(size + 1, np.int64), order)
        assert order.tolist() == np.argsort(-scores, kind="stable").tolist()


@pytest.mark.parametrize("size", [0, 1, 1000])
def test_a_whole_table_is_a_dict(size):
    keys = np.random.default_rng(size).integers(-500, 500, size)
    plain = {key: at for at, key in reversed(list(enumerate(keys.tolist())))}
    found = find_all(table_of(keys, np.arange(size)), np.arange(-600, 600))
    assert found.tolist() == [plain.get(key, -1) for key in range(-600, 600)]


def test_spans_hold_no_stop():
    spans = zip(*ragged.spans_between(np.array([0, 4, 5, 7]), 2), strict=True)
    assert list(spans) == [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (6, 1)]
