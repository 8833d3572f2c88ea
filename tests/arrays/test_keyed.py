import random

import numpy as np
import pytest

from lexmt.arrays import store
from lexmt.arrays.keyed import Keyed
from lexmt.arrays.sentences import BOUNDARY, encode
from lexmt.arrays.spelling import hash_phrases, hash_texts


@pytest.mark.parametrize(("seed", "size"), [(0, 0), (1, 1), (2, 50), (3, 500)])
def test_it_finds_what_a_scan_finds(seed, size, tmp_path):
    rng, names = random.Random(seed), ["", "a", "ab", "b", "żó łw", "猫", "\n"]
    rows = [(rng.choice(names[:-1]), n, rng.choice(names)) for n in range(size)]
    keys, numbers, texts = ([row[n] for row in rows] for n in range(3))
    store.save(Keyed.of(keys, np.array(numbers)[:, None], texts), tmp_path)
    table = store.load(Keyed, tmp_path)
    wanted = [[row for row in rows if row[0] == name] for name in names]
    starts, found = table.rows(names)
    assert np.diff(starts).tolist() == list(map(len, wanted))
    assert table.texts(found) == [row[2] for own in wanted for row in own]
    assert table.has(names).tolist() == list(map(bool, wanted))
    assert table.first_numbers(names, -1).tolist() == [own[0][1] if own else -1 for own in wanted]
    assert table.first_texts(names) == [own[0][2] if own else None for own in wanted]


@pytest.mark.parametrize("joint", ["", " "])
def test_a_phrase_has_the_hash_of_its_text(joint):
    phrases = [["a", "żó"], [], ["猫"], ["a", "a", "b"]]
    text = encode(phrases)
    starts = text.starts - np.arange(len(text.starts))
    found = hash_phrases(text.vocabulary, text.tokens[text.tokens != BOUNDARY], starts, bool(joint))
    assert found.tolist() == hash_texts(map(joint.join, phrases)).tolist()
