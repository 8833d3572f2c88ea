"""`python -m lexmt.jobs MODULE.FUNCTION THREADS LOG FILES SETTINGS`; the last two are JSON."""

import importlib
import inspect
import json
import logging
import resource
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from lexmt.errors import InputError
from lexmt.io.files import staged
from lexmt.process import collect_rarely, limit_threads

log = logging.getLogger("lexmt")


def _start_logging(path: Path) -> None:
    """Everything goes to the log. Progress, warnings and the cause of a failure are shown too."""
    terminal, file = logging.StreamHandler(), logging.FileHandler(path, "w", "utf-8")
    terminal.setLevel(logging.INFO)
    label = " ".join(path.with_suffix("").parts[1:])
    terminal.setFormatter(logging.Formatter("[%(label)s] %(message)s", defaults={"label": label}))
    log.setLevel(logging.DEBUG)
    log.addHandler(terminal)
    log.addHandler(file)


def run(
    name: str,
    threads: int,
    files: dict[str, dict[str, str | list[str]]],
    settings: dict[str, object],
) -> None:
    module, function = name.split(".")
    job = getattr(importlib.import_module(f"lexmt.jobs.{module}"), function)
    with ExitStack() as outputs:  # none appears under its own name until all are written
        arguments = dict(settings)
        for kind, convert in (
            ("input", Path),
            ("output", lambda p: outputs.enter_context(staged(Path(p)))),
        ):
            for key, value in files[kind].items():
                arguments[key] = (
                    convert(value) if isinstance(value, str) else [convert(v) for v in value]
                )
        if "threads" in inspect.signature(job).parameters:
            arguments["threads"] = threads
        job(**arguments)


def main() -> None:
    started = time.monotonic()
    name, threads, log_path, files, settings = sys.argv[1:]
    collect_rarely()
    limit_threads(int(threads))
    _start_logging(Path(log_path))
    log.debug("%s on %s threads", name, threads)
    try:
        run(name, int(threads), json.loads(files), json.loads(settings))
        peak = max(
            resource.getrusage(who).ru_maxrss
            for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
        )
        log.debug("done in %.2f s; ru_maxrss %d", time.monotonic() - started, peak)
    except (InputError, OSError) as error:
        log.error("error: %s", error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:
        log.exception("This is a fault in lexmt:")
        sys.exit(1)


if __name__ == "__main__":
    main()
