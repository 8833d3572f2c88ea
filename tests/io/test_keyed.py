import random

import polars as pl
import pytest

from lexmt.io.keyed import Keyed


@pytest.mark.parametrize(("size", "asked"), [(0, 5), (1, 5), (300, 0), (300, 1), (300, 80)])
def test_look_ups_are_those_of_a_scan(size, asked):
    rng = random.Random(size)
    listed, keys = (
        ["".join(rng.choices("aBż中 ", k=rng.randrange(4))) for _ in range(n)]
        for n in (size, asked)
    )
    rows = [(key, number) for number, key in enumerate(listed)]
    table = Keyed(pl.DataFrame(rows, {"key": pl.String, "number": pl.Int64}, orient="row"))
    wanted = pl.Series(keys, dtype=pl.String)
    assert table.has(wanted).tolist() == [key in listed for key in keys]
    assert table.rows(wanted).rows() == sorted(row for row in rows if row[0] in keys)
    assert table.values(wanted).to_list() == [dict(rows[::-1]).get(key) for key in keys]
