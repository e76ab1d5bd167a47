"""Working on one block of a file while the next is read or the last is written."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def map_ahead(job: Callable[[T], R], items: Iterable[T], threads: int = 2) -> Iterator[R]:
    """`map` on threads, in order. It draws only a few items ahead, so memory stays bounded."""
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[R]] = deque()
        for item in items:
            running.append(pool.submit(job, item))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
