"""Running one job, which comes as JSON on standard input."""

import json
import signal
import sys
import traceback
from pathlib import Path
from typing import Any

from lexmt.errors import InputError
from lexmt.experiment import ledger, lock, logs
from lexmt.io.outputs import staged
from lexmt.plugins import fault_in_plugin
from lexmt.process import collect_rarely, limit_threads, source_digest
from lexmt.stages import calls, records


def run(job: dict[str, Any], threads: int) -> None:
    """The output appears under its own name only when it is whole, and is what its key says."""
    output = Path(job["output"])
    with staged(output) as scratch:
        calls.run(job["function"], job["arguments"], scratch, threads)
        changed = [
            name for name, status in job["statuses"].items() if records.status(Path(name)) != status
        ]
        if changed or job["lexmt"] != source_digest():
            raise InputError(
                f"{changed[0] if changed else 'lexmt'} changed during the run. Run it again."
            )
        if lock.is_superseded():
            raise KeyboardInterrupt
        if job["public"]:
            ledger.note(output, scratch, job["key"])


def run_logged(threads: int, log: Path) -> int:
    """Returns the exit status."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    collect_rarely()
    limit_threads(threads)
    try:
        job = json.load(sys.stdin.buffer)
        lock.hold_job(log)
        logs.start(log, job["label"], threads)
        run(job, threads)
        logs.finish()
        return 0
    except KeyboardInterrupt:
        return 130
    except (InputError, OSError, MemoryError) as error:
        logs.fail(log, str(error) or "Out of memory.")
    except Exception as error:
        if message := fault_in_plugin(error):
            logs.log.debug("", exc_info=True)
            logs.fail(log, message)
        else:
            logs.fail(log, f"This is a fault in lexmt.\n{traceback.format_exc()}")
    return 1
