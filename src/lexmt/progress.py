"""Progress as log lines, which stay readable when several jobs share a terminal."""

import logging
import time
from collections.abc import Iterable, Iterator

INTERVAL = 5.0  # seconds between lines; a quicker stage prints nothing

log = logging.getLogger("lexmt.progress")


def track[T](items: Iterable[T], what: str, total: int | None = None) -> Iterator[T]:
    """Yield `items`, and now and then log how many of `what` are done."""
    last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last >= INTERVAL and done != total:
            last = time.monotonic()
            log.info("%s: %s", what, f"{done / total:.0%}" if total else f"{done:,}")
