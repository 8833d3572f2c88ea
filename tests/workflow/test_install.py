import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import yaml
from helpers import ROOT, lexmt, lines_of, toy_experiment


def test_the_wheel_runs_from_an_odd_path_with_no_home_and_no_locale(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    site, folder = tmp_path / "żó łw/site", tmp_path / "żó łw/experiment"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    installed = set(site.rglob("*"))
    bare = {"PATH": os.environ["PATH"], "LANG": "C", "HOME": "/dev/null", "PYTHONPATH": str(site)}
    options = {"env": bare | {"PYTHONDONTWRITEBYTECODE": "1"}, "cwd": tmp_path}
    lexmt("init", folder, **options)
    toy_experiment(folder / "data")
    shutil.copy(folder / "data/config.yaml", folder / "data/ćma.yaml")
    lexmt("run", folder / "data/ćma.yaml", "--config", "tuning={runs: 1}", **options)
    results = folder / "data/results"
    assert any("ż" in line for line in lines_of(results / "en-pl/baseline/test.txt"))
    assert set(site.rglob("*")) == installed
    assert list(results.glob(".lexmt/cache/lexmt/kernels-*/*/search.*.nbi"))


def test_the_conda_environment_has_the_packages_libraries():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = yaml.safe_load((ROOT / "envs/lexmt.yaml").read_text())["dependencies"][-1]["pip"]
    assert listed == [name for name in wanted if not name.startswith("snakemake")]
