import pytest

from lexmt.experiment import resources


@pytest.mark.parametrize(("built", "threads"), [(0, 1), (4, 2), (7, 4), (8, 1)])
def test_the_cores_go_to_the_systems_that_are_yet_to_be_built(
    built, threads, tmp_path, monkeypatch
):
    monkeypatch.setattr(resources, "all_cores", lambda: 4)
    monkeypatch.setattr(resources, "megabytes", lambda paths: 100)
    systems = [tmp_path / str(number) for number in range(8)]
    for path in systems[:built]:
        path.mkdir()
    assert resources.threads_for(systems, 4)(None, []) == threads
