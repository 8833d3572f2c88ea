import pytest
from helpers import write

from lexmt import process


@pytest.fixture(autouse=True)
def groups(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "CGROUPS", tmp_path)
    monkeypatch.setattr(process, "MEMBERSHIP", tmp_path / "membership")


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"memory.max": 300 << 20, "cpu.max": "50000 100000"}),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 300 << 20, "a/cpu.max": "9 10"}),
        (
            "4:memory:/job\n2:cpu,cpuacct:/job",
            {
                "memory/job/memory.limit_in_bytes": 300 << 20,
                "cpu/cpu.cfs_quota_us": 100,
                "cpu/cpu.cfs_period_us": 100,
                "cpu/job/cpu.cfs_quota_us": -1,
                "cpu/job/cpu.cfs_period_us": 100,
            },
        ),
    ],
)
def test_a_containers_limits_count(membership, files, tmp_path):
    for name, text in {"membership": membership, **files}.items():
        write(tmp_path / name, [text])
    assert (process.all_megabytes(), process.all_cores()) == (300, 1)


@pytest.mark.parametrize(
    "variables",
    [{"SLURM_MEM_PER_NODE": "600"}, {"SLURM_MEM_PER_CPU": "200", "SLURM_CPUS_ON_NODE": "3"}],
)
def test_a_slurm_allocations_memory_counts(variables, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert process.all_megabytes() == 600
