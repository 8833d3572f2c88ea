"""Whether changed dev and test sets remove other training lines than the old ones did.

If they remove the same, the text that was trained on is still right, and keeps its key. So a new test
set seldom retrains anything.
"""

from contextlib import chdir, suppress
from pathlib import Path

from lexmt.errors import InputError
from lexmt.stages import STATE, records
from lexmt.stages.calls import call
from lexmt.stages.stage import Stage, replaced
lazy from lexmt.jobs.corpora import read, removes_the_same

_SHARED = 10  # characters with which the keys for one text start


def same_as_earlier(stage: Stage, base: str, results: str) -> str:
    """The key for a stage that holds sets out of a text. `base` is its key without those sets."""
    own = base[:_SHARED] + stage.key[_SHARED:]
    folder = Path(results, stage.path).parent
    # What is decided is remembered, so that a cluster's jobs, which plan again, decide the same.
    memo = Path(results, STATE, "overlap", own)
    if key := records.read(memo):
        return str(key)
    earlier = sorted(folder.glob(f"{base[:_SHARED]}*"))
    if not earlier:
        return own
    key = own if (folder / own).exists() else _equal(earlier, stage, results) or own
    with suppress(OSError):
        records.write(memo, key)
    return key


def _equal(earlier: list[Path], stage: Stage, results: str) -> str | None:
    with suppress(InputError, OSError), chdir(results):  # the job will say what is wrong
        held = [call(read, replaced(one.arguments, "value")) for one in stage.arguments["held"]]
        return next((path.name for path in earlier if removes_the_same(path, held)), None)
    return None
