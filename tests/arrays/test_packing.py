from typing import NamedTuple

import numpy as np
import pytest

from lexmt.arrays import Array, ragged, store
from lexmt.arrays.spelling import spelling_of
from lexmt.engines.builtin.lm.model import NODE


class Stored(NamedTuple):
    values: Array
    names: list[str]


@pytest.mark.parametrize("shape", [(), (0,), (1,), (500,), (500, 3), (2, 40), (30, 0), (50, 2, 3)])
@pytest.mark.parametrize(
    "kind", [*"?BbhiqQefd", "U3", ">i4", NODE, [("a", "i4", (2,)), ("b", "?")]]
)
def test_any_array_is_packed_without_loss(shape, kind, tmp_path):
    values = np.zeros(shape, kind)
    raw = values.reshape(-1).view(np.uint8)
    raw[:] = np.random.default_rng(0).integers(0, 2 if kind == "?" else 256, len(raw))
    store.save(Stored(values, ["żółw"]), tmp_path / "plain")
    for field in (tmp_path / "plain").glob("[!.]*"):
        store.copy_packed(field, tmp_path)
    found = store.load(Stored, tmp_path)
    assert (found.values.dtype, found.values.shape) == (values.dtype, shape)
    assert found.values.tobytes() == values.tobytes() and found.names == ["żółw"]
    assert found.values.flags.writeable and found.values.flags.c_contiguous


@pytest.mark.parametrize("count", [0, 1, 7, 8, 30])
def test_gathering_in_blocks_gives_the_same_values(count, monkeypatch):
    monkeypatch.setattr(ragged, "_BLOCK", 4)
    values, (firsts, lengths) = np.arange(99), np.random.default_rng(1).integers(9, size=(2, count))
    expected = [
        n for first, size in zip(firsts, lengths, strict=True) for n in range(first, first + size)
    ]
    assert ragged.gather(values, firsts, lengths).tolist() == expected


def test_a_spelling_has_each_words_own_bytes():
    words = ["", "żółw", "a", "", "桥😀", "\ud83d", "\ude00", ""]
    letters, starts = spelling_of(words)
    found = [letters[a:b].tobytes() for a, b in zip(starts, starts[1:], strict=False)]
    assert found == [word.encode(errors="surrogatepass") for word in words]
