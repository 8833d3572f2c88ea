"""Threads for kernels. Results come back in order, so they never depend on the thread count."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise
from typing import Any


def imap[T, R](function: Callable[[T], R], items: Iterable[T], threads: int) -> Iterator[R]:
    """A parallel `map` that runs only a little ahead of its reader."""
    if threads == 1 or (isinstance(items, Sized) and len(items) == 1):
        yield from map(function, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def each(function: Callable[..., object], calls: Iterable[Iterable[Any]], threads: int) -> None:
    """Call `function` with each row of arguments, for its effect."""
    list(imap(lambda arguments: function(*arguments), calls, threads))


def both[T, R](one: Callable[[], T], other: Callable[[], R], threads: int) -> tuple[T, R]:
    """Call two functions side by side, if there are threads for that."""
    with ThreadPoolExecutor(min(threads, 2)) as pool:
        first, second = pool.submit(one), pool.submit(other)
        return first.result(), second.result()


def pipe[T, R](
    items: Iterable[T], function: Callable[[T], R], sink: Callable[[R], object], threads: int
) -> None:
    """Like `imap`, but each result goes to `sink` at once, even while the next item is awaited."""
    with ThreadPoolExecutor(threads) as pool, ThreadPoolExecutor(1) as writer:
        pending: deque[Future[object]] = deque()
        for item in items:
            pending.append(
                writer.submit(lambda work: sink(work.result()), pool.submit(function, item))
            )
            while pending and (len(pending) > threads or pending[0].done()):
                pending.popleft().result()
        for written in pending:
            written.result()


def split(count: int, parts: int) -> list[tuple[int, int]]:
    """`range(count)` as up to `parts` half-open ranges of equal size. There is at least one."""
    parts = max(1, min(parts, count))
    return list(pairwise(count * part // parts for part in range(parts + 1)))


def over_ranges[R](function: Callable[[int, int], R], count: int, threads: int) -> list[R]:
    """Call `function(start, stop)` on each thread's share of `range(count)`."""
    return list(imap(lambda bounds: function(*bounds), split(count, threads), threads))
