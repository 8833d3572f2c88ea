import os
import time

from helpers import lexmt, lines_of, toy_experiment


def test_jobs_give_the_same_bytes_without_the_warm_process_and_nothing_is_left_behind(
    tmp_path_factory,
):
    outputs = []
    for name in ("t", "t" * 120):  # a socket's path cannot be that long
        folder = tmp_path_factory.mktemp("w")
        (folder / name).mkdir()
        config = toy_experiment(folder, strategies=[], tuning={"runs": 1, "iterations": 1})
        lexmt("run", config, env=os.environ | {"TMPDIR": str(folder / name)})
        outputs.append(lines_of(folder / "results/en-pl/baseline/test.txt"))
        deadline = time.monotonic() + 30  # the warm process ends just after the run
        while list((folder / name).glob("lexmt-*")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
    assert outputs[0] == outputs[1] and any(outputs[0])
