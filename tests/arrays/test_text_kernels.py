import random

import numpy as np
import pytest

from lexmt.arrays.jit import kernel
from lexmt.arrays.sentences import encode
from lexmt.arrays.spelling import NUMBER, put_real
from lexmt.arrays.splitting import split_text


@pytest.mark.parametrize("seed", range(5))
def test_splitting_is_pythons(seed):
    rng = random.Random(seed)
    lines = [
        "".join(rng.choices("abcż中  \t\u00a0\u3000", k=rng.randrange(30))) for _ in range(300)
    ]
    blocks = ("".join(f"{line}\n" for line in part) for part in (lines[:7], lines[7:]))
    ours, plain = split_text(blocks), encode(map(str.split, lines))
    assert ours.vocabulary == plain.vocabulary and ours.tokens.tolist() == plain.tokens.tolist()


def test_numbers_keep_seven_digits():
    write, out = kernel(put_real.py_func), np.empty(NUMBER, np.uint8)
    values = [
        0,
        1,
        -99,
        0.5,
        0.99999999,
        0.099999999,
        1e-37,
        *np.random.default_rng(0).lognormal(-9, 6, 500),
    ]
    texts = [out[: write(out, 0, float(value))].tobytes() for value in values]
    assert texts[:5] == [b"0", b"1", b"-99", b"0.5", b"1"]
    assert list(map(float, texts)) == pytest.approx(values, rel=6e-7, abs=0)
