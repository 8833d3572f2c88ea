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
