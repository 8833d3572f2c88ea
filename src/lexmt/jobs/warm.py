"""A process that loads the libraries and kernels once, and forks for each job of one run.

`python -m lexmt.jobs.warm DESCRIPTOR` takes jobs from that listening socket until its input ends.
"""

import gc
import importlib
import marshal
import os
import pkgutil
import select
import shutil
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from lexmt.jobs.runner import run_logged
from lexmt.process import PACKAGE, collect_rarely, limit_threads, source_digest

_PACKAGES = ("arrays", "text", "jobs", "engines/builtin", "components", "translation", "evaluate")


def _warm_up() -> Iterator[bool]:
    """In small steps, so that no job waits for long."""
    for package in _PACKAGES:
        prefix = f"lexmt.{package.replace('/', '.')}."
        for module in pkgutil.walk_packages([str(PACKAGE / package)], prefix, lambda _: None):
            # Importing polars starts threads, which a fork would leave behind.
            sys.modules["polars"] = cast(Any, None)
            with suppress(ImportError):
                importlib.import_module(module.name)
            del sys.modules["polars"]
            yield True
    from lexmt.arrays.jit import load_cached

    yield from load_cached()


def _end_with(connection: socket.socket) -> None:
    """Snakemake knows only the client, so the job ends when that does."""
    with suppress(OSError):
        connection.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)


def _serve(connection: socket.socket) -> None:
    _, streams, _, _ = socket.recv_fds(connection, 1, 3)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    threads, log, folder, environment = marshal.load(connection.makefile("rb"))
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    source_digest.cache_clear()
    threading.Thread(target=_end_with, args=[connection], daemon=True).start()
    connection.send(bytes([run_logged(int(threads), Path(log))]))


def main() -> None:
    listener = socket.socket(fileno=int(sys.argv[1]))
    signal.signal(signal.SIGINT, lambda *_: None)  # the run and the clients get it too
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # a job tells its own client how it ended
    collect_rarely()
    limit_threads(1)
    steps, warming = _warm_up(), True
    while True:
        ready, _, _ = select.select([sys.stdin, listener], [], [], 0 if warming else None)
        if sys.stdin in ready:
            break
        if not ready:
            warming = next(steps, False)
            continue
        gc.freeze()  # or a job's first collection would copy every page
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                try:
                    listener.close()
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    _serve(connection)
                finally:
                    os._exit(0)
    shutil.rmtree(Path(listener.getsockname()).parent, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main()
