"""Stages: calls of functions, whose results are named by all that went into them."""

from pathlib import Path

# Paths are relative to the results folder.
STATE = Path(".lexmt")  # the lock, and what planning remembers
WORK = Path("work")  # the stages' results, as work/PAIR/RULE/KEY
