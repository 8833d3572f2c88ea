import os
import shutil
import subprocess
import sys

from helpers import ROOT

CALL = "from lexmt.engines.builtin.tune.objective import corpus_score as f;"
CALL += "import numpy; print(f(numpy.ones((1, 9))))"


def run_kernel(cache, **more):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache), **more}
    return subprocess.check_output([sys.executable, "-c", CALL], env=environment, text=True).strip()


def test_kernels_are_cached_where_the_user_says(tmp_path):
    assert run_kernel(tmp_path) == "100.0"
    assert list(tmp_path.glob("kernels-*/*/objective.*.nbi"))


def test_kernels_run_uncached_if_nothing_is_writable(tmp_path):
    (tmp_path / "file").touch()
    assert run_kernel(tmp_path / "file/below") == "100.0"


def test_a_changed_constant_in_any_file_gives_new_kernels(tmp_path):
    package = shutil.copytree(ROOT / "src/lexmt", tmp_path / "lexmt")
    before = run_kernel(tmp_path, PYTHONPATH=str(tmp_path)), set(tmp_path.glob("kernels-*"))
    with (package / "engines/builtin/decode/structures.py").open("a") as file:
        file.write("NONE = -2\n")
    assert run_kernel(tmp_path, PYTHONPATH=str(tmp_path)) == before[0]
    assert len(set(tmp_path.glob("kernels-*")) - before[1]) == 1


def compilations(cache, *processors):
    """Of processes that start together."""
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache), "NUMBA_DEBUG_CACHE": "1"}
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", CALL], env=environment | more, stdout=subprocess.PIPE
        )
        for more in processors
    ]
    outputs = [run.communicate()[0] for run in runs]
    assert all(output.endswith(b"100.0\n") for output in outputs)
    return sum(b"data saved" in output for output in outputs)


def test_parallel_jobs_compile_once_for_each_kind_of_processor(tmp_path):
    processors = [{}, {"NUMBA_CPU_NAME": "generic"}] * 2
    assert compilations(tmp_path, *processors) == 2
    assert compilations(tmp_path, *processors) == 0
