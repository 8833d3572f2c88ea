"""A one-node Slurm on loopback, from Debian's slurm-wlm and munge, that keeps to its own folder.

`python tests/slurm.py COMMAND...` runs a command beside it.
"""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

PATH = f"{os.environ['PATH']}:/usr/sbin"
CONFIG = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=1
JobAcctGatherParams=OverMemoryKill
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/jobs.txt
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=16 RealMemory=16000
PartitionName=all Nodes=ALL Default=YES MaxTime=INFINITE State=UP
"""


def is_installed():
    return all(
        shutil.which(name, path=PATH) for name in ("munged", "slurmctld", "slurmd", "sbatch")
    )


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _wait_for(condition, folder):
    for _ in range(300):
        if condition():
            return
        time.sleep(0.1)
    raise TimeoutError((folder / "log").read_text())


@contextmanager
def cluster():
    """Yields the environment in which Slurm's commands reach it."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = os.environ | {
            "PATH": f"{folder}:{PATH}",
            "SLURM_CONF": str(folder / "slurm.conf"),
        }
        log = stack.enter_context((folder / "log").open("w"))

        def start(*command):
            daemon = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
            stack.callback(daemon.wait)
            stack.callback(daemon.terminate)

        host, ports = socket.gethostname().partition(".")[0], [_free_port(), _free_port()]
        text = CONFIG.format(host=host, ports=ports, user=getpass.getuser(), folder=folder)
        (folder / "slurm.conf").write_text(text)
        # SLURM_CONF does not reach the srun that Snakemake's plugin calls inside a job.
        srun = f'SLURM_CONF={folder}/slurm.conf exec {shutil.which("srun")} "$@"'
        (folder / "srun").write_text(f"#!/bin/sh\n{srun}\n")
        (folder / "srun").chmod(0o755)
        (folder / "munge.key").write_bytes(os.urandom(128))
        files = {"key-file": "key", "socket": "socket", "pid-file": "pid", "seed-file": "seed"}
        start("munged", "-F", "-f", *(f"--{k}={folder}/munge.{v}" for k, v in files.items()))
        _wait_for((folder / "munge.socket").exists, folder)
        start("slurmctld", "-D")
        start("slurmd", "-D")
        state = {"args": ["sinfo", "-h", "-o%T"], "env": environment, "capture_output": True}
        _wait_for(lambda: subprocess.run(**state).stdout == b"idle\n", folder)
        yield environment


if __name__ == "__main__":
    with cluster() as variables:
        sys.exit(subprocess.run(sys.argv[1:], env=variables).returncode)
