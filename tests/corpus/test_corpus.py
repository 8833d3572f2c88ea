import numpy as np
import pytest
from helpers import write

from lexmt.corpus.clean import usable
from lexmt.corpus.locate import versions
from lexmt.errors import InputError


def test_cleaning_drops_and_counts_by_cause():
    rows, counts = usable(np.array([3, 0, 101, 1, 80, 1]), np.array([4, 2, 100, 10, 80, 9]), 80, 9)
    assert rows.tolist() == [0, 4, 5]
    assert counts == {"empty": 1, "too_long": 1, "ratio": 1}


def test_references_are_found_in_order(tmp_path):
    names = ["news.pl", "news.pl.1.gz", "news.pl.2", "news.pl.10"]
    for name in [*names, "news.pl.bak", "news.en"]:
        write(tmp_path / name, [])
    assert [path.name for path in versions(tmp_path / "news", "pl")] == names
    write(tmp_path / "news.pl.gz", [])
    with pytest.raises(InputError, match="both .*news.pl and news.pl.gz exist"):
        versions(tmp_path / "news", "pl")
