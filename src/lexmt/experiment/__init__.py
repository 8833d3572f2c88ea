"""What the Snakefile calls, apart from the jobs. Paths are relative to the results folder."""

from pathlib import Path

STATE = Path(".lexmt")  # the lock, and the records that make reruns exact and safe
