"""`python -m lexmt.jobs MODULE.FUNCTION THREADS LOG`, with its files and settings as JSON on stdin."""

import importlib
import inspect
import json
import os
import resource
import signal
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from lexmt.errors import InputError
from lexmt.experiment import ledger, lock, logs
from lexmt.io.outputs import staged
from lexmt.process import collect_rarely, limit_threads


def run(name: str, threads: int, files: dict[str, Any], settings: dict[str, Any]) -> None:
    """`files` has the rule's named `input` and `output`, and its `untracked` settings."""
    module, function = name.split(".")
    job = getattr(importlib.import_module(f"lexmt.jobs.{module}"), function)
    arguments = settings | files["untracked"]
    for key, value in files["input"].items():
        arguments[key] = Path(value) if isinstance(value, str) else list(map(Path, value))
    if "threads" in inspect.signature(job).parameters:
        arguments["threads"] = threads
    with ExitStack() as stack:  # no output appears under its own name until all are written
        outputs = {key: Path(value) for key, value in files["output"].items()}
        scratch = {key: stack.enter_context(staged(path)) for key, path in outputs.items()}
        job(**arguments, **scratch)
        if lock.is_superseded():
            sys.exit(1)
        for key, path in outputs.items():
            ledger.note(path, scratch[key])


def _peak_megabytes() -> int:
    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return peak >> (20 if sys.platform == "darwin" else 10)


def main() -> None:
    started = time.monotonic()
    name, threads, log = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    collect_rarely()
    limit_threads(threads)
    try:
        lock.hold_job(log)
        logs.start(log, name, threads)
        run(name, threads, *json.load(sys.stdin.buffer))
        logs.finish(time.monotonic() - started, _peak_megabytes())
        os._exit(0)  # all is written, and unloading the libraries takes as long as a small job
    except KeyboardInterrupt:
        sys.exit(130)
    except (InputError, OSError, MemoryError) as error:
        logs.log.error("error: %s", str(error) or "Out of memory.")
        sys.exit(1)
    except Exception:
        logs.log.exception("error: This is a fault in lexmt.")
        sys.exit(1)


if __name__ == "__main__":
    main()
