import os
import subprocess
import sys

from lexmt.arrays.cache import kernel_digest

CALL = "from lexmt.engine.tune.bleu import corpus_bleu as f; import numpy; print(f(numpy.ones((1, 9))))"


def run_kernel(cache):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-c", CALL], env=environment, text=True).strip()


def test_kernels_are_cached_where_the_user_says(tmp_path):
    assert run_kernel(tmp_path) == "100.0"
    assert list(tmp_path.glob("kernels-*/*/bleu.*.nbi"))


def test_kernels_run_uncached_if_nothing_is_writable(tmp_path):
    (tmp_path / "file").touch()
    assert run_kernel(tmp_path / "file/below") == "100.0"


def test_a_change_to_any_kernel_file_changes_the_cache(tmp_path):
    (tmp_path / "callee.py").write_text("from lexmt.arrays.jit import inline\nA = 1")
    before = kernel_digest(tmp_path)
    (tmp_path / "plain.py").write_text("B = 1")
    assert kernel_digest(tmp_path) == before
    (tmp_path / "callee.py").write_text("from lexmt.arrays.jit import inline\nA = 2")
    assert kernel_digest(tmp_path) != before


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
