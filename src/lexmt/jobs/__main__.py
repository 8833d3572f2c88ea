"""`python -m lexmt.jobs THREADS LOG` runs a job in a process of its own."""

import os
import sys
from pathlib import Path

from lexmt.jobs.runner import run_logged

if __name__ == "__main__":
    # All is written by then, and unloading the libraries takes as long as a small job.
    os._exit(run_logged(int(sys.argv[1]), Path(sys.argv[2])))
